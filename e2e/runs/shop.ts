import type { Shop } from '../../public/demo/server.ts';
import type { Driver, Tab } from '../driver/driver.ts';
import { openPanel } from '../driver/steps.ts';

export const SITE = 'http://127.0.0.1/*';

/** Labels the demo's list, its Next link and its detail pages, by clicking. */
export async function labelShop(limpet: Driver, shop: Shop): Promise<{ tab: Tab; product: Tab }> {
  const tab = await limpet.open(`${shop.url}/products`);
  await openPanel(limpet, tab);
  await tab.panel.add('.product-card h2 a');
  await tab.inside.push('Take all');
  await tab.inside.find('.records', '6 records');
  await tab.panel.rename('name');
  await tab.inside.push('Add its link as a slot');
  await tab.inside.find('.slot.open .value', '/products/');
  await tab.panel.rename('link');
  await tab.panel.add('.product-card .price', 'price');
  await tab.panel.add('.product-card .rating', 'rating');
  await tab.panel.choose('Paging', 'F');
  await tab.inside.find('.notice', 'brings more records');
  await tab.inside.push('Move to the other side');
  await tab.panel.add('a.next');
  await tab.panel.saveAndClose();

  await limpet.engine.agreeTo(SITE);
  const popup = await limpet.popup(tab);
  await popup.click('[role="tab"]', 'Collect');
  await limpet.leavePopupBy(popup, 'Open a link and label it');
  const product = await limpet.opened('/products/');
  await product.inside.find('.shield');
  await product.panel.add('.specs dd:nth-of-type(1)', 'material');
  await product.panel.add('.specs dd:nth-of-type(3)', 'code');
  await product.panel.saveAndClose();
  return { tab, product };
}
