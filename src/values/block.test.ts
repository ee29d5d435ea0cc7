import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { awkwardText, seeded } from '../common/fixtures/fuzz.ts';
import { extract, learn, parseDocument } from '../index.ts';

async function read(type, body, clean = {}, url = 'https://shop.example/lamps/7') {
  const page = await parseDocument(`<h1>Lamp</h1><div id="about">${body}</div>`, { url: url ?? undefined });
  const wrapper = learn(page, { name: 'shop', labels: [{ slot: 'about', xpath: '//div[@id="about"]' }] });
  const slots = wrapper.slots.map((slot) => ({ ...slot, clean: { ...clean, type } }));
  return extract({ ...wrapper, slots }, page).records[0].about.value;
}

const ARTICLE = `
  <h2 class="big" onclick="go()">Care</h2>
  <p style="color:red">Wipe it <b>dry</b>, see <a href="../help?a=1&amp;b=2" target="_blank">the <i>guide</i></a>.<br>Was <s>€9</s> €7.</p>
  <script>track()</script><style>p{}</style><p hidden>Secret</p><button>Read more</button>
  <div><span>Loose</span> text<br><br>and more <img src="data:," data-src="/a.jpg" alt="A lamp"></div>
  <ol start="3"><li>Fill<ul><li>with oil</li></ul></li><li>Light</li></ol>
  <table><tr><th>Size<th>Kg<tr><td>S<td>1</table>
  <blockquote><p>Bright</p></blockquote><pre>a  = 1\n  b</pre>`;

describe('a block', () => {
  test('as paragraphs', async () => {
    expect((await read('paragraphs', ARTICLE)).split('\n\n')).toEqual([
      'Care',
      'Wipe it dry, see the guide.\nWas €7.',
      'Loose text',
      'and more',
      '3. Fill\n   - with oil\n4. Light',
      'Size\tKg\nS\t1',
      'Bright',
      'a  = 1\n  b',
    ]);
  });

  test('as Markdown', async () => {
    expect((await read('markdown', ARTICLE)).split('\n\n')).toEqual([
      '## Care',
      'Wipe it **dry**, see [the *guide*](https://shop.example/help?a=1&b=2).\\\nWas ~~€9~~ €7.',
      'Loose text',
      'and more ![A lamp](https://shop.example/a.jpg)',
      '3. Fill\n   - with oil\n4. Light',
      '| Size | Kg |\n| --- | --- |\n| S | 1 |',
      '> Bright',
      '```\na  = 1\n  b\n```',
    ]);
  });

  test('as HTML', async () => {
    expect(await read('html', ARTICLE)).toBe(
      '<h2>Care</h2><p>Wipe it <b>dry</b>, see <a href="https://shop.example/help?a=1&amp;b=2">the <i>guide</i></a>.<br>Was <del>€9</del> €7.</p>' +
        '<div>Loose text<br><br>and more <img src="https://shop.example/a.jpg" alt="A lamp"></div>' +
        '<ol start="3"><li>Fill<ul><li>with oil</li></ul></li><li>Light</li></ol>' +
        '<table><tbody><tr><th>Size</th><th>Kg</th></tr><tr><td>S</td><td>1</td></tr></tbody></table>' +
        '<blockquote><p>Bright</p></blockquote><pre>a  = 1\n  b</pre>',
    );
  });

  test('drops its caption first, and applies its pattern last', async () => {
    const body = '<b>About:</b> <p>One <i>two</i></p><p>Three</p>';
    expect(await read('html', body, { caption: 'About:' })).toBe('<p>One <i>two</i></p><p>Three</p>');
    expect(await read('html', body, { pattern: '<p>(.*?)</p>' })).toBe('One <i>two</i>');
  });
});

describe('page text stays text', () => {
  test.each(['javascript:go()', ' JaVa\tscript:go()', 'data:text/html,x'])('a link to %j is no link', async (href) => {
    for (const url of [undefined, null]) expect(await read('html', `<a href="${href}">Open</a>`, {}, url)).toBe('Open');
  });

  test.each([
    ['&lt;script&gt;', '\\<script\\>'],
    ['# 1 *or* [2](x)', '\\# 1 \\*or\\* \\[2\\](x)'],
    ['1. snake_case _a_ &amp;lt;', '1\\. snake_case \\_a\\_ \\&lt;'],
    ['Look!<a href="/a (b)">here</a>', 'Look\\![here](https://shop.example/a%20\\(b\\))'],
    ['<code>a*b</code> <code>`&lt;i&gt;</code>', '`a*b` <code>\\`\\<i\\></code>'],
  ])('%s in Markdown', async (body, markdown) => {
    expect(await read('markdown', body)).toBe(markdown);
  });

  test('cleaned HTML parses to the same text, and to no other element or attribute', async () => {
    const property = fc.asyncProperty(awkwardText, async (text) => {
      const written = text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
      const body = `<p>a${written}z</p><img src="/a.png" alt="${written}">`;
      const [given, meant] = await Promise.all(
        [await read('html', body), body].map((html) => parseDocument(html, { type: 'html' })),
      );
      const outline = ({ text, nodes }) => [text, nodes.map(({ tag, attributes }) => [tag, attributes.length])];
      expect(outline(given)).toEqual(outline(meant));
    });
    await fc.assert(property, seeded(40));
  });
});
