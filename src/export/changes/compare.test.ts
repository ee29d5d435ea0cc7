import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareRows, likelyKey } from './compare.ts';

const wrapperOf = (names, more = {}) => ({ list: {}, slots: names.map((name) => ({ name })), ...more });
const SHOP = wrapperOf(['name', 'price']);
const row = (name, price, status = 'ok') => ({ name, price, source: 'list', status });

function changes(before, now, { wrapper = SHOP, ...options } = {}) {
  const { rows } = compareRows(wrapper, before, now, { key: ['name'], isComplete: true, ...options });
  return rows.map(({ source, status, changed, ...cells }) => Object.values(cells).join());
}

test('gives the new, changed and gone rows, with the former values', () => {
  const [before, now] = [
    [row('a', 1), row('b', 2), row('c', 3)],
    [row('d', 4), row('b', 2.5), row('a', 1)],
  ];
  expect(changes(before, now)).toEqual(['new,d,4,', 'changed,b,2.5,2', 'gone,c,3,']);
  expect(changes(before, now, { isComplete: false })).toEqual(['new,d,4,', 'changed,b,2.5,2']);
  expect(likelyKey(SHOP, before, now)).toEqual(['name']);
});

test.each([
  ['a value withheld now', [row('a', 1)], [row('a', null, 'uncertain')], []],
  ['a value withheld before', [row('a', '', 'missing')], [row('a', 1)], []],
  ['an empty cell with no status', [{ name: 'a', price: '' }], [row('a', 1)], []],
  ['a column that the old table lacks', [{ name: 'a', status: 'ok' }], [row('a', 1)], []],
  ['a key withheld now', [row('a', 1), row('b', 2)], [row(null, 7, 'uncertain'), row('b', 2)], []],
  ['a key withheld before', [row('', 1, 'uncertain')], [row('a', 1), row('b', 2)], ['new,b,2,']],
  ['a column that is empty throughout', [row('a', 1), row('b', 2)], [row('a', null), row('b', null)], []],
  ['a value that is truly gone', [row('a', 1), row('b', 2)], [row('a', null), row('b', 2)], ['changed,a,,1']],
  [
    'what a CSV or a spreadsheet does',
    [row("'=a", '1,50'), row('b; c', '2')],
    [row('=a', 1.5), row(['b', 'c'], 2)],
    [],
  ],
  ['rows that share a key', [row('a', 1), row('a', 2), row('a', 3)], [row('a', 3), row('a', 1)], ['gone,a,2,']],
])('%s', (_, before, now, expected) => expect(changes(before, now)).toEqual(expected));

test('a row that two pages give is one row, and a page that only repeats another hides what is gone', () => {
  const pages = (...names) =>
    names.flatMap((own, at) => [...own].map((name) => ({ ...row(name, 1), source: `p${at}` })));
  expect(changes(pages('ab', 'cd'), pages('xa', 'ab', 'cd', 'cd'))).toEqual(['new,x,1,']);
  expect(changes(pages('ab', 'cd', 'cd'), pages('ab', 'c', 'c'))).toEqual(['gone,d,1,']);
  expect(changes(pages('ab', 'cd', 'ef'), pages('ab', 'ab', 'ef'))).toEqual([]);
});

test('a slot may be named as a column of its own is', () => {
  const wrapper = wrapperOf(['name', 'change']);
  const { rows } = compareRows(wrapper, [{ name: 'a', change: 1 }], [{ name: 'a', change: 2 }], { key: ['name'] });
  expect(rows).toMatchObject([{ limpet_change: 'changed', change: 2, former_change: 1 }]);
});

test('compares a child list record by record, and not while it is withheld', () => {
  const wrapper = wrapperOf(['name'], { children: [{ name: 'sizes', slots: [{ name: 'size' }] }] });
  const shoe = (sizes, status = 'ok') => [{ name: 'a', sizes: sizes?.map((size) => ({ size })) ?? null, status }];
  expect(changes(shoe(['S', 'M', 'L']), shoe(['S', 'L']), { wrapper })).toEqual(['gone,a,M,']);
  expect(changes(shoe(['S', 'M', 'L']), shoe(undefined, 'uncertain'), { wrapper })).toEqual([]);
  expect(changes(shoe(undefined, 'uncertain'), shoe(['S', 'M', 'L']), { wrapper })).toEqual([]);
});

test('a history of runs gives each value as it was last known, and a row goes only once', () => {
  const on = (day, ...rows) => rows.map((each) => ({ ...each, read_at: `2026-03-0${day}` }));
  const history = [...on(2, row('a', null, 'uncertain'), row('c', 3)), ...on(1, row('a', 1), row('b', 2), row('c', 3))];
  expect(changes(history, [row('a', 5)])).toEqual(['changed,a,5,1', 'gone,c,3,']);
});

test('a log of changes misses none and invents none, whatever is withheld on the way', () => {
  const day = fc.uniqueArray(fc.tuple(fc.constantFrom(...'abcd'), fc.constantFrom(1, 2, null)), {
    selector: ([name]) => name,
  });
  fc.assert(
    fc.property(fc.array(day, { maxLength: 8 }), (days) => {
      const log = [];
      const known = new Map();
      for (const [at, prices] of days.entries()) {
        const now = prices.map(([name, price]) => row(name, price, price ? 'ok' : 'uncertain'));
        const { rows } = compareRows(SHOP, log, now, { key: ['name'], isComplete: true });
        const expected = prices.flatMap(([name, price]) => {
          const was = known.get(name);
          known.set(name, price ?? was ?? null);
          return was === undefined || (!was && price) ? `new ${name}` : price && price !== was ? `changed ${name}` : [];
        });
        for (const name of known.keys())
          if (prices.every(([each]) => each !== name) && known.delete(name)) expected.push(`gone ${name}`);
        expect(rows.map(({ change, name }) => `${change} ${name}`).sort()).toEqual(expected.sort());
        log.push(...rows.map((each) => ({ ...each, read_at: String(at) })));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
