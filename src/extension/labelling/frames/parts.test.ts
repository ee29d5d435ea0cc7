import { expect, test } from 'vitest';
import { learn } from '../../../learn/learn.ts';
import { extract } from '../../../match/extract.ts';
import { parseDocument } from '../../../sources/parse.ts';
import { checkWrapper } from '../../../wrapper/index.ts';
import { join } from './join.ts';
import { merge, split, TOP, unreachable } from './parts.ts';

const FRAME = 'https://widget.example/*';
const top = await parseDocument('<title>Shop</title><h1>Tools</h1>', { url: 'https://shop.example/' });
const inner = await parseDocument('<ul><li>Saw<li>Plane<li>Chisel</ul>', { url: 'https://widget.example/' });
const parts = new Map([
  [FRAME, learn(inner, { name: 'Draft', repeats: true, labels: [{ slot: 'tool', xpath: '//li[1]' }] })],
  [TOP, learn(top, { name: 'Shop', labels: [{ slot: 'heading', xpath: '//h1' }] })],
]);
const whole = checkWrapper(join(parts, undefined));

test('a frame gets its own slots and sketches, and nothing of the page around it', () => {
  const part = split(whole).get(FRAME);
  expect(part.sketches).toEqual(parts.get(FRAME).sketches);
  expect(JSON.stringify(part)).not.toMatch(/shop|Tools/i);
  expect(join(split(whole), whole)).toEqual(whole);
  expect(whole.url).toBe('https://shop.example/');
});

test("the page's values are repeated on a frame's records, and a frame that is gone gives none", () => {
  const own = split(whole);
  const heading = extract(own.get(TOP), top);
  const { records } = merge([heading, extract(own.get(FRAME), inner)]);
  expect(records.map(({ heading, tool }) => `${heading.value} ${tool.value}`)).toEqual([
    'Tools Saw',
    'Tools Plane',
    'Tools Chisel',
  ]);
  expect(merge([heading, unreachable(own.get(FRAME), FRAME)])).toMatchObject({
    records: [],
    list: { status: 'missing' },
  });
});
