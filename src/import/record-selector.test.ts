import { expect, it } from 'vitest';
import { finish } from '../common/task.ts';
import { extract } from '../match/extract.ts';
import { find } from '../page/path.ts';
import { parseDocument } from '../sources/parse.ts';
import { adoptSelectors } from './adopt.ts';
import { columnsWithin } from './record-selector.ts';

const card = (at) =>
  `<article class="card"><h3><a href="/p/${at}">Lamp ${at}</a></h3><p class="price"><i>£</i>1${at}.50</p><button>Buy</button></article>`;
const page = await parseDocument(`<main>${[1, 2, 3].map(card).join('')}</main>`, { url: 'https://shop.example/' });

it('finds the columns of what a record selector matches', () => {
  const slots = finish(columnsWithin(page, find(page, '//article')));
  const { wrapper, notes } = adoptSelectors(page, { name: 'Lamps', record: '//article', slots });
  const rows = extract(wrapper, page).records.map((record) => Object.values(record).map(({ value }) => value));
  expect(rows.at(-1)).toEqual(['Lamp 3', '£13.50', 'https://shop.example/p/3']);
  expect([rows.length, notes]).toEqual([3, []]);
});

it.each(['//h3', '//p', '//a/@href', '//article[1]'])('takes the matches of %s for values', (xpath) => {
  expect(finish(columnsWithin(page, find(page, xpath)))).toEqual([]);
});
