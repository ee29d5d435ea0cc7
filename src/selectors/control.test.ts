import { expect, test } from 'vitest';
import { extract, learn, NEXT_SLOT, nextAddress, parseDocument } from '../index.ts';

const pageWith = (links) =>
  parseDocument(
    `<h1>Results</h1><ul class="pager">${links.map((text) => `<li><a href="/${text}">${text}</a></li>`).join('')}</ul>`,
    {
      url: 'https://example.org/',
    },
  );

test.each([[['Weiter']], [['2', '3', 'Weiter']]])(
  'Next in %j is still found by its selector among other links',
  async (links) => {
    const labels = [
      { slot: 'title', xpath: '//h1' },
      { slot: NEXT_SLOT, xpath: '//li[last()]/a' },
    ];
    const wrapper = learn(await pageWith(links), { name: 'results', labels });
    const [middle, last] = [await pageWith(['Zurück', '1', '3', 'Weiter']), await pageWith(['Zurück', '1', '2'])];
    expect(nextAddress(middle, extract(wrapper, middle, { strategy: 'strict' }))).toBe('https://example.org/Weiter');
    expect(extract(wrapper, last).next.status).toBe('missing');
  },
);
