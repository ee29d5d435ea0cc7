import { readHtml } from '../../documents/html.ts';
import { locate, type Page, readTarget } from '../../engine/index.ts';
import { allSlots, HOP, type Slot, type Wrapper, withSlot } from '../../model/index.ts';

function hasValue(page: Page, { list }: Wrapper, { locators, scope }: Slot): boolean {
  const starts = list && !scope ? list.locators.flatMap((locator) => locate(page, locator)) : [{ node: page.root }];
  return starts.some(({ node }) =>
    locators.some((locator) => locate(page, locator, node).some((target) => readTarget(page, target))),
  );
}

export function markScripted(live: Page, wrapper: Wrapper, html: string): Wrapper {
  const served = readHtml(html, live.url);
  return allSlots(wrapper)
    .filter((slot) => !slot.frame && !slot.locators[0]?.xpath.includes(HOP) && hasValue(live, wrapper, slot))
    .map((slot): Slot => ({ ...slot, scripted: hasValue(served, wrapper, slot) ? undefined : true }))
    .reduce(withSlot, wrapper);
}
