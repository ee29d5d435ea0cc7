import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JSON_VALUES, madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { accept, extract, learn, readWrapper, writeWrapper } from '../index.ts';
import { isScalar, jsonPathOf } from '../page/json.ts';
import { isElement, textLength, textOf } from '../page/page.ts';
import { jsonPage } from './fixtures/json.ts';

test('any value can be labelled and is read back, and any other JSON can be read and accepted', () =>
  fc.assert(
    fc.asyncProperty(JSON_VALUES, JSON_VALUES, fc.nat(), fc.boolean(), async (value, other, pick, repeats) => {
      const page = await jsonPage([
        { id: 'first', value },
        { id: 'second', value: other },
      ]);
      const values = page.nodes.filter((node) => isElement(node) && isScalar(node) && textLength(node));
      const node = values[pick % values.length];
      const labels = [{ slot: 'value', xpath: jsonPathOf(page, node) }];
      const wrapper = readWrapper(writeWrapper(learn(page, { name: 'Any', repeats, labels })));
      const fields = extract(wrapper, page).records.map((record) => record.value);
      expect(fields).toContainEqual(expect.objectContaining({ status: 'ok', value: textOf(page, node) }));
      const changed = await jsonPage({ moved: [other, { id: 'first', value }] });
      expect(extract(accept(wrapper, changed), changed).list?.status).not.toBe('repaired');
    }),
    seeded(100),
  ));

test('a JSONPath of any text is followed or refused', async () => {
  const page = await jsonPage({ a: [{ a: 1 }, { a: 'b' }] });
  const pieces = ['.a', '..', '.*', '[*]', '[0]', '[-1]', "['a']", '["a', "[?(@.a=='b')]", '[?@.a==1]', '\\', "'", ']'];
  let followed = 0;
  await fc.assert(
    fc.asyncProperty(madeOf(pieces, 3), async (steps) => {
      const labels = [{ slot: 'a', xpath: `$.a${steps}` }];
      followed += Number(Boolean(await unlessRefused(() => learn(page, { name: 'Any', labels }))));
    }),
    seeded(1000),
  );
  expect(followed).toBeGreaterThan(0);
});
