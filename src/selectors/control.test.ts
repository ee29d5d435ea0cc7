import { expect, test } from 'vitest';
import { extract, learn, NEXT_SLOT, nextAddress, parseDocument, select } from '../index.ts';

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

const ARROW = '<svg><path d="M0 0"/></svg>';
const numbers = (current, link) => (at) =>
  [1, 2, 3].map((n) => (n === at ? current : link).replaceAll('#', n)).join('');
const arrows = (before, after) => (at) =>
  `${at > 1 ? `<a href="/${at - 1}">${before}</a>` : ''}<a href="/${at + 1}">${after}</a>`;

test.each([
  ['a number after one that is no link', numbers('<b>#</b>', '<a href="/#">#</a>')],
  [
    'a number after a marked one',
    numbers('<li class="is-active"><a href="/#">#</a></li>', '<li><a href="/#">#</a></li>'),
  ],
  ['the last of two like arrows', arrows(ARROW, ARROW)],
  ['an arrow with its own icon', arrows('<i class="chevron-left"></i>', '<i class="chevron-right"></i>')],
])('the selector of %s finds it on the next page', async (_, pager) => {
  const open = (at) => parseDocument(`<h1>Results</h1><nav>${pager(at)}</nav>`, { url: 'https://example.org/' });
  const labels = [
    { slot: 'title', xpath: '//h1' },
    { slot: NEXT_SLOT, xpath: '//a[@href="/2"]' },
  ];
  const [wrapper, second] = [learn(await open(1), { name: 'results', labels }), await open(2)];
  const { next } = extract(wrapper, second);
  expect([next.status, select(second, next.path)[0].getAttribute('href')]).toEqual(['ok', '/3']);
});
