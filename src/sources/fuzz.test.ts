import { escapeUTF8 } from 'entities';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { matchCss, parseCsv, parseDocument, tableFile } from '../index.ts';
import { textOf } from '../page/page.ts';
import { find, select } from '../page/path.ts';

const MARKUP = [
  ...[
    '<a>',
    '</a>',
    '<p x:y="1" @z>',
    '<b/>',
    '<table>',
    '<td>',
    '<svg>',
    '<x:y>',
    '<a xmlns="u" xmlns:x="v" x:k="1">',
  ],
  ...[
    '<template shadowrootmode="open">',
    '<![CDATA[',
    ']]>',
    '<!--',
    '-->',
    '<?a?>',
    '<?xml version="1.0"?>',
    '<html>',
  ],
  ...[
    '<!DOCTYPE a [<!ENTITY e "&#x1F600;&#999999;">]>',
    '&e;',
    '&#0;',
    '<meta charset="utf-16">',
    '<frameset>',
    '</body>',
  ],
  ...['Subject: a\r\n', 'Content-Type: text/html; charset=x\r\n', 'Content-Transfer-Encoding: base64\r\n', '\r\n'],
  ...'text é\0\ufeff<"',
];

test('any markup is read, so that XPath and CSS find the same elements, or is refused', async () => {
  const source = fc
    .tuple(fc.boolean(), madeOf(MARKUP, 10))
    .map(([isRooted, text]) => (isRooted ? `<r>${text}</r>` : text));
  const type = fc.constantFrom(undefined, 'html', 'xml', 'eml');
  const property = fc.asyncProperty(
    source,
    type,
    fc.constantFrom('utf8', 'latin1', 'utf16le'),
    async (text, type, encoding) => {
      const page = await unlessRefused(() => parseDocument(Buffer.from(text, encoding), { type }));
      // Any text is HTML. Only bytes that are no text may be refused.
      if (type === 'html' && encoding === 'utf8' && !text.includes('\0')) expect(page).toBeDefined();
      if (page) expect(find(page, '//*').map(({ node }) => node.id)).toEqual(matchCss(page, '*').map(({ id }) => id));
    },
  );
  await fc.assert(property, seeded(500));
});

test('a well-formed tree is read whole, as HTML, as XML and in a mail', async () => {
  const words = madeOf([...'aé語😀<&>"'], 4);
  const { element } = fc.letrec((tie) => ({
    element: fc.record({
      tag: fc.constantFrom('b', 'span', 'x-y'),
      children: fc.array(fc.oneof({ maxDepth: 3 }, words, tie('element')), { maxLength: 3 }),
    }),
  }));
  const markupOf = (node) =>
    node.tag ? `<${node.tag} id="n">${node.children.map(markupOf).join('')}</${node.tag}>` : escapeUTF8(node);
  const tagsOf = (node) => (node.tag ? [node.tag, ...node.children.flatMap(tagsOf)] : []);
  const wordsOf = (node) => (node.tag ? node.children.map(wordsOf).join('') : node);
  const kind = fc.constantFrom(['html', ''], ['xml', ''], ['eml', 'Content-Type: text/html; charset=utf-8\r\n\r\n']);
  const property = fc.asyncProperty(element, kind, async (tree, [type, start]) => {
    const page = await parseDocument(Buffer.from(start + markupOf(tree)), { type });
    const nodes = find(page, '//*[@id="n"]').map(({ node }) => node);
    expect(nodes.map(({ tag }) => tag)).toEqual(tagsOf(tree));
    expect(textOf(page, nodes[0]).replaceAll(' ', '')).toBe(wordsOf(tree));
  });
  await fc.assert(property, seeded(200));
});

test('counting an XPath’s visits refuses none on a small page that the evaluator takes', async () => {
  const page = await parseDocument('<ul><li id="a">One<li><b>Two</b></ul>');
  const pieces = [
    '//',
    '/',
    'li',
    '*',
    '.',
    '..',
    '@id',
    'text()',
    'following::',
    'ancestor::',
    'count(',
    'id(',
    ' and ',
    ..."[]()|=1' ",
  ];
  const property = fc.asyncProperty(madeOf(pieces, 8), async (xpath) => {
    const uncounted = await (async () => page.dom.evaluate(xpath, page.dom.domOf(page.root)))().catch(() => undefined);
    expect((await unlessRefused(() => select(page, xpath)))?.length).toBe(uncounted?.length);
  });
  await fc.assert(property, seeded(2000));
});

test('a CSV that Limpet wrote is read back cell for cell, and no cell is a formula', async () => {
  const rows = fc.array(fc.record({ a: awkwardText, b: awkwardText }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(rows, async (written) => {
    const file = await tableFile('csv', ['a', 'b'], written);
    const guarded = (cell) => cell.replace(/^(?=[=@\t\r]|[+-].)/s, "'");
    expect(parseCsv(await file.text())).toEqual([['a', 'b'], ...written.map(({ a, b }) => [a, b].map(guarded))]);
  });
  await fc.assert(property, seeded(300));
});
