import fc from 'fast-check';
import { query } from 'jsonpath-rfc9535';
import { describe, expect, test } from 'vitest';
import { JSON_KEYS, JSON_VALUES, madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { finish } from '../common/task.ts';
import { findJson, isScalar, jsonOf, jsonPathOf, topOf } from '../page/json.ts';
import { isElement } from '../page/page.ts';
import { jsonLocator } from '../selectors/json.ts';
import { LIMITS } from '../wrapper/index.ts';
import { dataOf, pageFor } from './embedded.ts';
import { readJson } from './json.ts';
import { parseDocument } from './parse.ts';

function plain({ type, text, children }) {
  if (type === 'array') return children.map(plain);
  if (type === 'object') return Object.fromEntries(children.map((child) => [child.key, plain(child)]));
  return type === 'string' ? text : JSON.parse(text ?? 'null');
}

const read = async (source, options = { type: 'json' }) => plain(jsonOf(topOf(await parseDocument(source, options))));
const embedded = async (html) => plain(jsonOf(topOf(dataOf(await parseDocument(html, { type: 'html' })))));

describe('a JSON document', () => {
  test('is read as JSON.parse reads it', () =>
    fc.assert(
      fc.asyncProperty(JSON_VALUES, fc.nat(2), async (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        expect(JSON.stringify(await read(text))).toBe(JSON.stringify(JSON.parse(text)));
      }),
      seeded(200),
    ));

  test('is refused when it is cut off anywhere', () =>
    fc.assert(
      fc.asyncProperty(JSON_VALUES, fc.nat(), async (value, cut) => {
        const text = JSON.stringify({ value });
        await expect(read(text.slice(0, cut % text.length))).rejects.toThrow('The JSON is malformed');
      }),
      seeded(200),
    ));

  test('has a path and a selector for each value, which another JSONPath evaluator reads alike', () =>
    fc.assert(
      fc.asyncProperty(fc.array(JSON_VALUES, { minLength: 1, maxLength: 3 }), async (value) => {
        const text = JSON.stringify(value);
        const page = await parseDocument(text, { type: 'json' });
        for (const node of page.nodes.filter((each) => isElement(each) && isScalar(each))) {
          for (const path of [jsonPathOf(page, node), jsonLocator(page, page.root, [{ node }]).xpath]) {
            expect(findJson(page, path, page.root).map(({ id }) => id)).toEqual([node.id]);
            expect(query(JSON.parse(text), path), path).toEqual([plain(jsonOf(node))]);
          }
        }
      }),
      seeded(200),
    ));

  test.each([
    ['with a byte-order mark', Buffer.from('\uFEFF{"a": "é"}'), { a: 'é' }],
    ['in UTF-16', Buffer.from('\uFEFF{"a": "é"}', 'utf16le'), { a: 'é' }],
    ['with comments and a trailing comma', '[{"a": 1}, // one\n{"a": NaN},]', [{ a: 1 }, { a: null }]],
    ['as JSON Lines', '{"a": 1}\r\n{"a": 2}\n', [{ a: 1 }, { a: 2 }]],
    ['with one key twice', '{"a": 1, "a": 2}', { a: 2 }],
  ])('is told and read %s', async (_, source, value) => expect(await read(source, {})).toEqual(value));

  test.each([
    ['{"a": 1\n "b": 2}', 'line 2, column 2: unexpected "b"'],
    ['{"a": [1, 2}', 'column 12: unexpected }'],
    ['{"a": 1} and more', 'unexpected and'],
    ['{"a": 2 * 3}', 'unexpected *'],
    ['{"a": "b', 'unterminated string'],
  ])('%j is refused, with its place', (source, cause) => expect(read(source)).rejects.toThrow(cause));

  test('is read up to its limits, and refused past them', async () => {
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    expect((await parseDocument(nested(LIMITS.jsonDepth))).nodes).toHaveLength(LIMITS.jsonDepth + 1);
    await expect(read(nested(LIMITS.jsonDepth + 1))).rejects.toThrow('deeper than the limit of 500');
    const nulls = (count) => `[${'null,'.repeat(count - 2)}null]`;
    expect((await parseDocument(nulls(LIMITS.jsonValues), { type: 'json' })).nodes).toHaveLength(LIMITS.jsonValues + 1);
    await expect(read(nulls(LIMITS.jsonValues + 1))).rejects.toThrow('over the limit of 400000 values');
    await expect(read(`"${'a'.repeat(LIMITS.textLength)}"`)).rejects.toThrow('20 MB for JSON');
  }, 30_000);
});

describe('the JSON in a page', () => {
  test('is one object, with a member for each name', async () => {
    const page = `<script type="application/ld+json">//<![CDATA[
      {"@graph": [{"a": "two
lines"}, {"a": 2}]} //]]></script>
      <script type="application/ld+json">[{"a": 3}];</script>
      <script id="__NEXT_DATA__" type="application/json">{"b": 1}</script>
      <script id="Product-47110" type="text/json">{"c": 1}</script><script type="application/json">{"d": 1}</script>
      <script type="text/template">x = {"e": 1}</script>
      <p data-f='{"g": 1}' title="[1] A note"><p data-f='{"g": 2'><p data-f="{&quot;g&quot;: 3}">`;
    expect(await embedded(page)).toEqual({
      'ld+json': [{ a: 'two lines' }, { a: 2 }, { a: 3 }],
      __NEXT_DATA__: { b: 1 },
      Product: { c: 1 },
      json: [{ d: 1 }],
      'data-f': [{ g: 1 }, {}, { g: 3 }],
    });
  });

  test.each([
    [
      `window['app'].state = {a: 'it\\'s', 2: [-1, .5, 0x10,], default: true}`,
      { 'app.state': { a: "it's", 2: [-1, 0.5, 16], default: true } },
    ],
    ['(function () { const a = b = {c: 1} })()', { b: { c: 1 } }],
    [`self.a = JSON.parse('{"b":"\\\\u00e9"}')`, { a: { b: 'é' } }],
    ['layer = layer || []; layer.push({a: 1}); layer.push({a: 2})', { layer: [{ a: 1 }, { a: 2 }] }],
    [
      'a = {b: 10 * 2, c: f(1, {d: 2}), e() {}, f, [g]: 1, h: "i" + j, k: 3}',
      { a: { b: null, c: null, h: null, k: 3 } },
    ],
    ['a = {b: {price: 1, ...sale}, c: [1, 2].length}', { a: { b: null, c: null } }],
    ['a = [1, 2].map(f); b == {c: 1}; // d = {e: 1}\n"f = {g: 1}"', {}],
    ['a = {b: 1}; c = {d: "', { a: { b: 1 } }],
  ])('has the literals of %s', async (script, value) =>
    expect(await embedded(`<script>${script}</script>`)).toEqual(value),
  );

  test('is the same whatever code and markup stand around it', () => {
    const pieces = [...'{}[](),:;=\'"`/\\.-1 \n', 'a', 'null', '...', '.push(', 'JSON.parse(', '${', '=>'];
    return fc.assert(
      fc.asyncProperty(
        madeOf(pieces, 30),
        fc.dictionary(JSON_KEYS, JSON_VALUES, { minKeys: 1, maxKeys: 3 }),
        async (junk, value) => {
          const text = JSON.stringify(value).replaceAll('<', '\\u003c');
          const around = `<script>a = ${junk}</script><script type="application/json">${junk}</script><p a="{'${junk}">`;
          const found = await embedded(`<script>kept = ${text}; ${junk}</script>${around}`);
          expect(JSON.stringify(found.kept)).toBe(JSON.stringify(JSON.parse(text)));
          await unlessRefused(() => read(junk));
        },
      ),
      seeded(300),
    );
  });

  test('is read in steps, as a document is', async () => {
    const text = JSON.stringify(Array.from({ length: 5000 }, (_, id) => ({ id })));
    const stepsOf = (task) => [...task].length;
    expect(stepsOf(readJson(text, undefined))).toBeGreaterThan(50);
    for (const script of [`<script>a = ${text}</script>`, `<script type="application/json">${text}</script>`])
      expect(stepsOf(pageFor(await parseDocument(script), 'json'))).toBeGreaterThan(50);
    expect(finish(readJson(text, undefined)).nodes).toHaveLength(15_002);
  });
});
