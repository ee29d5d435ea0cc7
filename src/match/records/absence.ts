import { leavesIn } from '../../page/builds.ts';
import { leavesOf } from '../../page/leaves.ts';
import { type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { type Row, rowText } from '../../page/rows.ts';
import { shareStillThere } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { walk } from '../../selectors/locate.ts';
import { NO_RESULTS } from '../../text/lexicon/notices.ts';
import { type List, stepsOf, type Wrapper } from '../../wrapper/index.ts';
import { looksBlocked } from '../evidence/block-page.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashOfText } from '../evidence/texts.ts';
import { isEmptyArray } from './arrays.ts';

const LONGEST_NOTICE = 200;
/** With less new text than this, in characters, a page of the same template has no room for a list. */
const LITTLE_TEXT = 150;
const SAME_TEMPLATE = 0.5;

/** The visible texts that no labelled page had. */
function newLeaves({ sketches = [] }: Wrapper, page: Page): PageNode[] {
  return leavesOf(page).all.filter(
    (leaf) =>
      !(leaf.traits & (Trait.hidden | Trait.head)) &&
      !sketches.some((fingerprint) => hadText(fingerprint, hashOfText(textOf(page, leaf)))),
  );
}

/** Whether the page says that it has no results, above a node if one is given. Records below that are suggestions. */
export function saysNoResults({ sketches = [] }: Wrapper, page: Page, above?: PageNode): boolean {
  if (!page.cues.layout) return false;
  const { all, before } = leavesOf(page);
  return all.slice(0, above && before[above.id]).some((leaf) => {
    const isShown = !(leaf.traits & (Trait.hidden | Trait.margin | Trait.link));
    const text = isShown && textLength(leaf) < LONGEST_NOTICE && textOf(page, leaf);
    return text && NO_RESULTS.test(text) && !sketches.some((fingerprint) => hadText(fingerprint, hashOfText(text)));
  });
}

/** Whether the place that held the records is still there, with nothing in it. */
function hasEmptyContainer(list: List, page: Page): boolean {
  if (page.cues.keys) return isEmptyArray(page, list);
  return list.locators.map(stepsOf).some((steps = []) => {
    const isNamed = steps.slice(0, -1).some(({ tests, tag }) => tests?.length || tag === 'tbody');
    const containers = isNamed && page.cues.layout ? walk(page, steps.slice(0, -1)) : [];
    return containers.length > 0 && containers.every((node) => !textLength(node));
  });
}

export function isBlockPage({ sketches = [] }: Wrapper, page: Page): boolean {
  return looksBlocked(page) && !sketches.some(({ barrier }) => barrier);
}

const isSameTemplate = ({ signatures = [] }: List, page: Page): boolean =>
  signatures.some(({ surroundings }) => shareStillThere(page, surroundings) >= SAME_TEMPLATE);

/** Whether the list's own page says or shows that it is empty, so that records from this node on are not its own. */
export function deniesRecords(wrapper: Wrapper, page: Page, first: PageNode): boolean {
  const list = wrapper.list as List;
  return hasEmptyContainer(list, page) || (saysNoResults(wrapper, page, first) && isSameTemplate(list, page));
}

/** Whether a page with no records is the list's own page, with nothing to show, and not one that has changed. */
export function isEmptyList(wrapper: Wrapper, page: Page): boolean {
  const list = wrapper.list as List;
  if (page.cues.keys) return hasEmptyContainer(list, page);
  if (!page.cues.layout) {
    const parents = list.locators
      .map(stepsOf)
      .flatMap((steps = []) => (steps.length > 1 ? walk(page, steps.slice(0, -1)) : []));
    return parents.length > 0;
  }
  const isSame = isSameTemplate(list, page);
  const text = newLeaves(wrapper, page).reduce((sum, leaf) => sum + textLength(leaf), 0);
  if (saysNoResults(wrapper, page)) return text < (isSame ? 10 : 3) * LITTLE_TEXT;
  return isSame && text < LITTLE_TEXT && hasEmptyContainer(list, page);
}

/** Whether the only record is the page's word that there are none, set in a record's markup. */
export function isNotice({ signatures = [] }: List, page: Page, [row, ...others]: Row[]): boolean {
  const text = row && !others.length && page.cues.layout ? rowText(page, row) : '';
  const parts = row ? leavesIn(page, row) : 0;
  const isBare = parts === 1 || signatures.every((was) => 2 * parts <= Math.expm1(was.parts));
  return isBare && text.length < LONGEST_NOTICE && NO_RESULTS.test(text);
}
