import { mapInSteps, type Task } from '../../common/task.ts';
import type { Page } from '../../page/page.ts';
import { readTarget } from '../../page/shown-text.ts';
import { locate } from '../../selectors/locate.ts';
import { dataOf, pageFor } from '../../sources/embedded.ts';
import { readDocument } from '../../sources/live.ts';
import {
  allSlots,
  childWrapper,
  HOP,
  partOf,
  readsJson,
  type Slot,
  sourceOf,
  type Wrapper,
  withChild,
  withSlot,
} from '../../wrapper/index.ts';
import { inSlices, type Stage } from './stage.ts';

/** The page before its scripts ran, if the browser's cache holds it. Nothing is requested. */
async function servedPage(): Promise<Page | undefined> {
  try {
    const response = await fetch(location.href, { cache: 'only-if-cached', mode: 'same-origin' });
    const html = new TextDecoder(document.characterSet).decode(await response.arrayBuffer());
    return response.ok ? await inSlices(readDocument(new DOMParser().parseFromString(html, 'text/html'))) : undefined;
  } catch {
    return undefined;
  }
}

function hasValue(document: Page, wrapper: Wrapper, slot: Slot): boolean {
  const { locators, scope } = slot;
  const page = sourceOf(slot) === 'json' ? dataOf(document) : document;
  const { list } = partOf(wrapper, sourceOf(slot));
  const starts = list && !scope ? list.locators.flatMap((locator) => locate(page, locator)) : [{ node: page.root }];
  return starts.some(({ node }) =>
    locators.some((locator) => locate(page, locator, node).some((target) => readTarget(page, target))),
  );
}

/** Marks the slots that have a value in this page and none in its served HTML, so that exports can say so. */
export async function markScripted(wrapper: Wrapper, stage: Stage): Promise<Wrapper> {
  const served = location.protocol.startsWith('http') && (await servedPage());
  if (!served) return wrapper;
  const live = await stage.read();
  if (readsJson(wrapper)) for (const page of [live, served]) await inSlices(pageFor(page, 'json'));
  let marked = await inSlices(withMarks(wrapper, live, served));
  for (const { name } of wrapper.children ?? [])
    marked = withChild(marked, await inSlices(withMarks(childWrapper(marked, name), live, served)));
  return marked;
}

function* withMarks(wrapper: Wrapper, live: Page, served: Page): Task<Wrapper> {
  const marking = mapInSteps(allSlots(wrapper), 1, (slot): Slot => {
    const isHere = !slot.frame && !slot.locators[0]?.xpath.includes(HOP) && hasValue(live, wrapper, slot);
    return isHere ? { ...slot, scripted: hasValue(served, wrapper, slot) ? undefined : true } : slot;
  });
  return (yield* marking).reduce(withSlot, wrapper);
}
