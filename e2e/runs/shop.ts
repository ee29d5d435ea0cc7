import type { Shop } from '../../public/demo/server.ts';
import type { Driver, Tab } from '../driver/driver.ts';
import { label, openPanel, rename, saveAndClose } from '../driver/steps.ts';
import { Panel } from '../page/panel.ts';

export const SITE = 'http://127.0.0.1/*';

/** Labels the demo's list, its Next link and its detail pages, by clicking. */
export async function labelShop(limpet: Driver, shop: Shop): Promise<{ tab: Tab; product: Tab }> {
  const tab = await limpet.open(`${shop.url}/products`);
  await openPanel(limpet, tab);
  await label(tab, '.product-card h2 a');
  await tab.inside.push('Take all');
  await tab.inside.find('.records', '6 records');
  await rename(tab, 'name');
  await tab.inside.push('Add its link as a slot');
  await tab.inside.find('.slot.open .value', '/products/');
  await rename(tab, 'link');
  await label(tab, '.product-card .price', 'price');
  await label(tab, '.product-card .rating', 'rating');
  await new Panel(limpet, tab).choose('Paging', 'F');
  await tab.inside.find('.notice', 'brings more records');
  await tab.inside.push('Move to the other side');
  await label(tab, 'a.next');
  await saveAndClose(tab);

  await limpet.engine.agreeTo(SITE);
  const popup = await limpet.popup(tab);
  await popup.click('[role="tab"]', 'Collect');
  await limpet.leavePopupBy(popup, 'Open a link and label it');
  const product = await limpet.opened('/products/');
  await product.inside.find('.shield');
  await label(product, '.specs dd:nth-of-type(1)', 'material');
  await label(product, '.specs dd:nth-of-type(3)', 'code');
  await saveAndClose(product);
  return { tab, product };
}
