import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../common/fixtures/fuzz.ts';
import { classic, LAMP, modern, open } from '../match/fixtures/shop.ts';
import { absolutePath, findOne } from '../page/path.ts';
import { generateLocator } from './generate.ts';
import { locate } from './locate.ts';

const awkward = readFileSync(new URL('../match/fixtures/awkward.html', import.meta.url), 'utf8');
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/** Each node's selector and full path select that node alone, on the index and in the XPath library. */
function expectRoundTrips(page) {
  const selected = (xpath) =>
    page.dom.evaluate(xpath, page.dom.domOf(page.root)).map((node) => page.dom.nodeOf(node)?.id);
  for (const node of page.nodes.slice(1)) {
    const locator = generateLocator(page, { node });
    expect(
      locate(page, locator).map((target) => target.node.id),
      locator.xpath,
    ).toEqual([node.id]);
    for (const xpath of [locator.xpath, absolutePath(page, node)]) expect(selected(xpath), xpath).toEqual([node.id]);
  }
}

async function xpathFor(html, xpath) {
  const page = await open(html);
  return generateLocator(page, findOne(page, xpath)).xpath;
}

describe('every node round-trips through its selector', () => {
  it.each([
    ['awkward markup', awkward],
    ['the classic shop', classic(LAMP)],
    ['the modern shop', modern(LAMP)],
  ])('in %s', async (_, html) => expectRoundTrips(await open(html)));

  it('in random trees', async () => {
    const { element } = fc.letrec((tie) => ({
      content: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('Price:', 'Size: 4', ' ', '&nbsp;', 'Red', '12'),
        tie('element'),
        tie('element'),
      ),
      element: fc
        .tuple(
          fc.constantFrom(
            'div',
            'p',
            'span',
            'b',
            'dl',
            'dt',
            'dd',
            'ul',
            'li',
            'table',
            'tr',
            'td',
            'th',
            'h1',
            'svg',
          ),
          fc.constantFrom('', '', ' class="price"', ' class="price old"', ' id="main"', ' class="css-1x9k2"'),
          fc.array(tie('content'), { maxLength: 4 }),
        )
        .map(([tag, attributes, children]) => `<${tag}${attributes}>${children.join('')}</${tag}>`),
    }));
    await fc.assert(
      fc.asyncProperty(element, async (html) => expectRoundTrips(await open(html))),
      seeded(150),
    );
  });

  it('whatever the caption or the class', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'aé語 \'"\u00a0\t\n[]<&:\\/'), maxLength: 10 });
    await fc.assert(
      fc.asyncProperty(text, text, async (caption, name) => {
        expectRoundTrips(
          await open(
            `<dl><dt>x${escaped(caption)}</dt><dd class="${escaped(name)}">1</dd><dt>${escaped(caption)}y</dt><dd>2</dd></dl>`,
          ),
        );
      }),
      seeded(150),
    );
  });
});

describe('a selector', () => {
  it('anchors on the caption beside the value', async () => {
    expect(await xpathFor(classic(LAMP), '//dd[1]')).toBe("//dt[normalize-space()='Weight']/following-sibling::dd[1]");
  });

  it('prefers what authors keep for machines', async () => {
    expect(await xpathFor('<b class="cost" itemprop="price">4</b><b>5</b>', '//b[1]')).toBe("//b[@itemprop='price']");
  });

  it.each([
    'css-1x9k2',
    'ember123',
    'post-48213',
    'active',
    'flex',
    'mt-4',
    'sc-bdVaJa',
    'Card_title__yZRS_',
    'block_3-0-2',
    'apple-pie',
  ])('does not lean on %s', async (name) => {
    const xpath = await xpathFor(
      `<div id="recipe"><p>Intro</p><p id="${name}" class="${name}">Apple pie</p></div>`,
      '//p[2]',
    );
    expect(xpath).toBe("//div[@id='recipe']/p[2]");
  });

  it('does not need the tbody that browsers add', async () => {
    const html = '<table id="sizes"><tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></table>';
    expect(await xpathFor(html, '//tr[2]/td[2]')).toBe("//table[@id='sizes']//tr[2]/td[2]");
  });

  it('hops into a shadow root', async () => {
    const page = await open(
      '<b class="price">1</b><my-card id="card"><template shadowrootmode="open"><b class="price">2</b></template></my-card>',
    );
    const node = page.nodes.findLast(({ tag }) => tag === 'b');
    const locator = generateLocator(page, { node });
    expect(locator.xpath).toMatch(/^\/\/my-card\[@id='card'\] >>> \/\/b\[/);
    expect(locate(page, locator)).toEqual([{ node }]);
    expect(findOne(page, absolutePath(page, node))).toEqual({ node });
  });
});
