import { expect, test } from 'vitest';
import { COURSES, menuPage, productPage, SPECIAL } from '../common/fixtures/nested.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, read, write } = useCommand();
const run = (words, ...args) => limpet(...words.split(' '), ...args);

test('child lists are learnt, nested in JSON, and chosen for a table', { timeout: 60_000 }, async () => {
  write('lamp.html', productPage());
  const learnt = await run(
    'learn lamp.html -o lamp.json --child reviews variants --as variants.price=number --locale en-US --example',
    ...['name=Storm Lantern', 'reviews.author=Ann Lee', 'variants.size=Small', 'variants.price=$38.00'],
  );
  expect(learnt.err).toContain('Its list reviews reads 3 records');
  expect(JSON.parse(read('lamp.json')).children[1].slots[1].clean).toEqual({ type: 'number', locale: 'en-US' });
  const [row] = rowsIn(await run('extract lamp.json lamp.html -f jsonl'));
  expect([row.reviews.length, row.variants[1]]).toEqual([3, { size: 'Large', price: 48 }]);
  expect(await run('extract lamp.json lamp.html --child variants --no-provenance')).toEqual({
    code: 0,
    out: '\uFEFFname,variants.size,variants.price\r\nStorm Lantern,Small,38\r\nStorm Lantern,Large,48\r\n',
    err: expect.stringContaining('leaves out reviews'),
  });
});

test('a heading is learnt, a non-value is no drift, and a skipped row is', { timeout: 60_000 }, async () => {
  write('menu.html', menuPage());
  write('ask.html', menuPage({ courses: { ...COURSES, Fish: [['Lobster', 'Market price']] } }));
  write('special.html', menuPage({ among: SPECIAL }));
  await run(
    'learn menu.html -o menu.json --heading course --non-value',
    ...['price=Market price', '--example', 'course=Starters', 'dish=Leek soup', 'price=$6.50'],
  );
  const asked = await run('extract menu.json ask.html -f jsonl');
  expect([asked.code, rowsIn(asked).at(-1)]).toMatchObject([0, { course: 'Fish', price: null, status: 'ok' }]);
  expect(await run('extract menu.json special.html')).toMatchObject({
    code: 1,
    err: expect.stringContaining('Oysters'),
  });
});
