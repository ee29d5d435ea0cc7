import { expect, test } from 'vitest';
import { endingAt, recordKeys, withoutSeen } from '../index.ts';

const field = (value, status = 'ok') => ({ status, value, raw: value, path: null, candidates: [] });
const wrapper = { list: {}, slots: [{ name: 'title' }, { name: 'heading', scope: 'page' }] };
const pageOf = (titles, heading = '', next = 'missing') => ({
  page: 'expected',
  list: { status: 'ok', paths: titles.map((title) => [title]) },
  records: titles.map((title) => ({ title: field(title), heading: field(heading) })),
  next: field(null, next),
});

test('drops the records of earlier pages, and keeps twins within a page', () => {
  const seen = new Set(recordKeys(wrapper, pageOf(['a', 'b'], 'Page 1')));
  const { records, list } = withoutSeen(wrapper, pageOf(['b', 'c', 'c'], 'Page 2'), seen);
  expect(records.map(({ title }) => title.value)).toEqual(['c', 'c']);
  expect(list.paths).toEqual([['c'], ['c']]);
});

test.each([
  ['ok', 1, ['/7'], [], undefined],
  ['ok', 0, ['/7', '/7?p=2'], [], 'repeated'],
  ['uncertain', 1, ['/7', '/7?p=2'], [], 'unsure'],
  ['missing', 1, ['/7'], [], 'lost'],
  ['missing', 1, ['/7', '/7?p=2'], ['/7?p=1', '/8?p=2', '/item/9'], 'last'],
  ['missing', 1, ['/7', '/7?p=2'], ['/7?p=3'], 'lost'],
  ['missing', 1, ['/?p=2&size=10', '/?p=3&size=10'], ['/?p=3&size=50'], 'last'],
])('Next %s, %i new, after %j, with links %j: %s', (next, fresh, visited, links, ending) => {
  expect(endingAt({ extraction: pageOf(['a'], '', next), fresh, visited, links: () => links })).toBe(ending);
});
