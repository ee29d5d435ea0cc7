import { expect, test } from 'vitest';
import { PRODUCTS } from '../../../public/demo/catalogue.ts';
import { startShop } from '../../../public/demo/server.ts';
import { accept, parseDocument } from '../../index.ts';
import { healthOf, labelled, valuesOf } from './fixtures/lists.ts';

const shop = await startShop();
const open = async (page) => parseDocument(await (await fetch(`${shop.url}/products?page=${page}`)).text());
const classic = await open(1);
shop.redesign();
const redesigned = await Promise.all([1, 2, 3].map(open));
await shop.close();
const ITEMS = PRODUCTS.map(({ name, price }) => ({ title: name, price }));

test.each([[[0]], [[0, 1]], [[2]], [[3, 5]]])(
  'the demo list, labelled with title and price on %j, is repaired on every page',
  (chosen) => {
    const wrapper = labelled(classic, ...chosen.map((at) => ITEMS[at]));
    const accepted = accept(wrapper, redesigned[0]);
    for (const [at, page] of redesigned.entries()) {
      expect(valuesOf(wrapper, page)).toEqual(ITEMS.slice(6 * at, 6 * at + 6));
      expect(healthOf(wrapper, page).list).toBe('repaired');
      expect(healthOf(accepted, page)).toEqual({ list: 'ok', title: 'ok', price: 'ok' });
    }
  },
);
