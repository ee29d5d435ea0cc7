import { filterInSteps, type Task } from '../../common/task.ts';
import { namesOf } from '../../match/evidence/names.ts';
import { jsonOf, keyNear } from '../../page/json.ts';
import { leavesOf } from '../../page/leaves.ts';
import type { Target } from '../../page/page.ts';
import { ancestorsOf, attributeOf, contains, type Page, type PageNode, textLength } from '../../page/page.ts';
import { endOf, type Row, rowHolding } from '../../page/rows.ts';
import { shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { isControl, numberAfter, numberedPagers, saysDisabled } from '../../selectors/pager.ts';
import { BACKWARD, CAROUSEL_NAME, ONWARD, PAGER_NAME } from '../../text/lexicon/paging.ts';

const LONGEST_WORDS = 30;
/** In texts: how far from its list a pager stands, and how far a control that has only its words to go by. */
const [PAGER_REACH, WORDS_REACH] = [80, 6];
const BOX_LEVELS = 3;

/** What a control says to a reader, to a screen reader and in its markup, with that of its icon. */
function wordsOf(page: Page, control: PageNode): string[] {
  const markup = [control.parent as PageNode, ...page.nodes.slice(control.id, Math.min(control.end, control.id + 4))]
    .flatMap(({ attributes }) => attributes)
    .filter(({ name }) => /^(?:rel|class|id|title|aria-label|alt|value)$/.test(name));
  return [shownText(page, control), ...markup.map(({ value }) => value.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, ' '))];
}

/** The link or button that brings a list's next records: Next, "Load more", or else the next of a pager's numbers. */
function* nextControl(page: Page, found: Row[]): Task<PageNode | undefined> {
  // The last of records that run over siblings runs on to the end of their box, over any pager there.
  const rows = found.with(-1, (found.at(-1) as Row).slice(0, found.at(-2)?.length) as Row);
  const { before } = leavesOf(page);
  const [start, end] = [(rows[0] as Row)[0].id, endOf(rows.at(-1) as Row)];
  const textsBetween = (from: number, to: number): number => (before[to] as number) - (before[from] as number);
  /** A pager under its list is preferred to its twin above it. */
  const distanceTo = ({ id }: PageNode): number =>
    id >= end ? textsBetween(end, id) : id < start ? PAGER_REACH / 2 + textsBetween(id, start) : Infinity;
  const isNear = (node: PageNode): boolean => distanceTo(node) <= PAGER_REACH && !(node.traits & Trait.hidden);
  const pagers = numberedPagers(page, (node) => !isNear(node) || rowHolding(rows, node) !== undefined);
  const boxOf = (node: PageNode): PageNode[] => [node, ...ancestorsOf(node).slice(0, BOX_LEVELS)];
  const isNamed = ({ id }: PageNode, name: RegExp): boolean =>
    Boolean(namesOf(page).words[id]?.some((word) => name.test(word)));
  const isInPager = (node: PageNode): boolean =>
    boxOf(node).some(
      (box) =>
        !contains(box, page.nodes[start] as PageNode) &&
        (pagers.some((pager) => contains(box, pager.box)) || isNamed(box, PAGER_NAME)),
    );
  const onward = yield* filterInSteps(page.nodes, (node) => {
    if (!isControl(node) || textLength(node) > LONGEST_WORDS) return false;
    if (node.tag === 'a' && attributeOf(node, 'rel') === 'next' && distanceTo(node) < Infinity) return true;
    if (!isNear(node) || boxOf(node).slice(0, 2).some(saysDisabled)) return false;
    const [text = '', ...markup] = wordsOf(page, node);
    const says = (pattern: RegExp): boolean => [text, ...markup].some((words) => pattern.test(words));
    if (!says(ONWARD) || BACKWARD.test(text)) return false;
    return isInPager(node) || (distanceTo(node) <= WORDS_REACH && ONWARD.test(text) && /\p{L}/u.test(text));
  });
  const numbered = pagers.flatMap(({ numbers, current }) => numberAfter(numbers, current?.last ?? 1)?.control ?? []);
  const nearest = (nodes: PageNode[]): PageNode | undefined =>
    nodes
      .filter((node) => !boxOf(node).some((box) => isNamed(box, CAROUSEL_NAME)))
      .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
  return nearest(onward) ?? nearest(numbered);
}

/** Where a page says how to go on: at a control, in a feed's `next` link, or under an API's `next` key. */
export function* nextPlace(page: Page, rows: Row[]): Task<Target | undefined> {
  const isNextKey = (node: PageNode): boolean =>
    node.tag === '#text' && /^next/i.test(keyNear(node) ?? '') && jsonOf(node).type !== 'boolean';
  const isNext = (node: PageNode): boolean =>
    !rowHolding(rows, node) && (page.cues.keys ? isNextKey(node) : attributeOf(node, 'rel') === 'next');
  const node = page.cues.layout ? yield* nextControl(page, rows) : (yield* filterInSteps(page.nodes, isNext))[0];
  return node && { node, attribute: page.kind === 'xml' ? 'href' : undefined };
}
