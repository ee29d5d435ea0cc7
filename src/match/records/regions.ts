import { spread } from '../../common/collections.ts';
import { leavesIn, nodesOf } from '../../page/builds.ts';
import { columnHeader } from '../../page/headers.ts';
import { innermost, leafBefore, leafCount, leavesOf, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { ancestorsOf, attributeOf, commonAncestor, contains, textOf } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { endOf, lengthOf } from '../../page/rows.ts';
import { shareStillThere, tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { SUGGESTIONS } from '../../text/lexicon/notices.ts';
import type { List, Region, Wrapper } from '../../wrapper/index.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashOfText, headingLeavesOf } from '../evidence/texts.ts';

/** Some records that follow one another in one container, with no heading between them. */
interface Section {
  readonly rows: Row[];
  /** The tag-and-class hashes of what holds them. */
  readonly holders: number[];
  /** The last heading before them, and after the records before. */
  readonly heading: PageNode | undefined;
  /** A hash of their table's header row, or 0. */
  readonly header: number;
}

const MOST_HOLDERS = 8;
const MOST_KEPT = 60;
const SAME_TEMPLATE = 0.7;
/** From a heading to the first record under it. */
const MOST_TEXTS_BETWEEN = 3;
const MOST_NODES_BETWEEN = 12;

const headerOf = (start: PageNode): PageNode | null | undefined =>
  start.tag === 'tr' && start.children[0] ? columnHeader(start.children[0])?.parent : undefined;

function headerLeaves(page: Page, start: PageNode): number {
  const header = headerOf(start);
  return header ? leafCount(page, header) : 0;
}

/** The one text between two records, when it says that what follows is only suggested. */
function dividerBetween(page: Page, from: number, to: number): PageNode | undefined {
  const leaf = to - from === 1 ? leavesOf(page).all[from] : undefined;
  return leaf && !(leaf.traits & (Trait.link | Trait.hidden)) && SUGGESTIONS.test(textOf(page, leaf))
    ? leaf
    : undefined;
}

export const isDivider = (page: Page, row: Row): boolean => {
  const { before } = leavesOf(page);
  return (
    row[0].index > 0 &&
    lengthOf(row) < 200 &&
    leavesIn(page, row) === 1 &&
    dividerBetween(page, before[row[0].id] as number, before[endOf(row)] as number) !== undefined
  );
};

/** `wasWhole`: the labelled records had one container, so that any text before another container heads it. */
function sectionsOf(page: Page, rows: readonly Row[], wasWhole = false): Section[] {
  const { tagClass } = tagClassesOf(page);
  const { all, before } = leavesOf(page);
  const sections: Section[] = [];
  const own = new Set(spread(rows, 3).flatMap((row) => nodesOf(page, row).map(({ id }) => tagClass[id])));
  let last: Row | undefined;
  for (const row of rows) {
    const [start] = row;
    const from = last ? (before[endOf(last)] as number) : 0;
    const place =
      row.outer || from === before[start.id] ? -1 : (headingLeavesOf(page)[(before[start.id] as number) - 1] ?? -1);
    const leaf = place >= from ? all[place] : undefined;
    // A box among the records has a heading too, with the box's own content after it. So has a record that was left out.
    const isNear =
      leaf &&
      (before[start.id] as number) - place <= MOST_TEXTS_BETWEEN + headerLeaves(page, start) &&
      (start.tag === 'tr' || !last || start.id - leaf.id <= MOST_NODES_BETWEEN);
    const isInRecord = (node: PageNode): boolean =>
      own.has(tagClass[(node.parent as PageNode).id]) ||
      ancestorsOf(node).some(
        (each) => each.parent === start.parent && each.tag === start.tag && leafCount(page, each) > 1,
      );
    const to = before[start.id] as number;
    const isNewBox =
      wasWhole &&
      last &&
      !row.outer &&
      !contains(last[0].parent as PageNode, start) &&
      !contains(start.parent as PageNode, last[0]);
    const text = isNewBox && to > from ? all[to - 1] : undefined;
    const caption = text && !(text.traits & (Trait.link | Trait.control | Trait.hidden)) ? text : undefined;
    const heading = isNear && !isInRecord(leaf) ? leaf : (caption ?? (last && dividerBetween(page, from, to)));
    if (last && !heading && (row.outer || start.parent === last[0].parent)) sections.at(-1)?.rows.push(row);
    else {
      const above = ancestorsOf(start)
        .filter(({ depth }) => depth > 2)
        .slice(0, MOST_HOLDERS);
      const header = headerOf(start);
      sections.push({
        rows: [row],
        holders: above.map(({ id }) => tagClass[id] as number),
        heading,
        header: header ? hashOfText(textOf(page, header)) : 0,
      });
    }
    if (!row.outer) last = row;
  }
  return sections;
}

const headingHash = (page: Page, { heading }: Section): number =>
  heading ? hashOfText(textOf(page, outermost(heading))) : 0;

/** Where some records stand, as a list remembers it. */
export function regionOf(page: Page, rows: readonly Row[]): Region {
  const sections = sectionsOf(page, rows);
  const few = (hashes: number[]): number[] => [...new Set(hashes)].slice(0, MOST_KEPT);
  return {
    holders: few(sections.flatMap(({ holders }) => holders)),
    headers: few(sections.map(({ header }) => header)),
    heading: sections[0] ? headingHash(page, sections[0]) : 0,
    isGrouped: sections.some(({ heading }, at) => at > 0 && heading),
    ...(sections.length > 1 && { isSplit: true }),
    ...(rows.some(([{ traits }]) => traits & Trait.hidden) && { hasHidden: true }),
  };
}

/** The records that look like the list's and stand outside its region, each with the heading that they are under. */
export function foreignRows(
  page: Page,
  { signatures = [] }: List,
  rows: readonly Row[],
  isHeaded: boolean,
): Map<Row, PageNode | undefined> {
  const regions = signatures.flatMap(({ region }) =>
    region ? { ...region, isGrouped: region.isGrouped || isHeaded } : [],
  );
  const sections =
    regions.length && page.cues.layout ? sectionsOf(page, rows, !regions.some(({ isSplit }) => isSplit)) : [];
  const holders = new Set(regions.flatMap((region) => region.holders));
  const strangeness = (section: Section): number =>
    section.holders.filter((holder) => !holders.has(holder)).length +
    Number(section.header !== 0 && !regions.some(({ headers }) => headers.includes(section.header)));
  const least = Math.min(...sections.map(strangeness));
  const isOwnHeading = (section: Section): boolean =>
    regions.some(({ heading }) => heading === headingHash(page, section));
  const nearest = sections.filter((section) => strangeness(section) === least);
  const home = nearest.find(isOwnHeading) ?? nearest[0];
  if (!home) return new Map();
  const { tagClass } = tagClassesOf(page);
  const kindOf = ({ heading }: Section): number | undefined => heading && tagClass[outermost(heading).id];
  // A heading that changes from page to page, as a date does, heads one of several groups.
  const isGrouped = (section: Section): boolean =>
    regions.some((region) => region.isGrouped) || (!isOwnHeading(home) && kindOf(section) === kindOf(home));
  const isInMargin = ({ rows: [first] }: Section): number => (first as Row)[0].traits & Trait.margin;
  let isForeign = false;
  const foreign = sections.filter((section, at) => {
    const isStrange = strangeness(section) > least;
    if (section === home) isForeign = false;
    else if (
      isInMargin(section) > isInMargin(home) ||
      (isStrange && section.header !== 0 && section.header !== home.header)
    )
      isForeign = true;
    else if (section.heading)
      isForeign = isStrange
        ? !regions.some((region) => region.isGrouped && strangeness(section) - least < 2)
        : !isGrouped(section);
    // With no heading of its own, it goes on from the section before, unless it is back in the list's place.
    else isForeign &&= isStrange || `${section.holders}` === `${sections[at - 1]?.holders}`;
    return isForeign;
  });
  return new Map(foreign.flatMap(({ rows, heading }) => rows.map((row) => [row, heading] as const)));
}

/** Whether a text leads in to what follows as something else than was asked for. */
function isLeadIn(page: Page, leaf: PageNode): boolean {
  const text = textOf(page, leaf);
  const isAlert = ancestorsOf(leaf).some((node) => /^(status|alert)$/.test(attributeOf(node, 'role') ?? ''));
  const isSentence = text.split(' ').length > 3 && !/\d/.test(text);
  return (
    !(leaf.traits & (Trait.link | Trait.hidden | Trait.mainHeading)) &&
    (SUGGESTIONS.test(text) || (isSentence && (isAlert || /[:：]$/.test(text))))
  );
}

/** Whether all the records stand under a new heading or lead-in of their own, as suggestions do. */
export function isElsewhere(page: Page, { list, sketches = [] }: Wrapper, rows: readonly Row[]): boolean {
  const regions = list?.signatures?.flatMap(({ region }) => region ?? []) ?? [];
  const isSameTemplate = sketches.some(({ looks }) => shareStillThere(page, looks) >= SAME_TEMPLATE);
  if (!regions.length || !page.cues.layout || !isSameTemplate || regions.some(({ isGrouped }) => isGrouped))
    return false;
  const { tagClass } = tagClassesOf(page);
  const isNew = (hash: number): boolean => !sketches.some((fingerprint) => hadText(fingerprint, hash));
  const isNewKind = (leaf: PageNode): boolean => isNew(tagClass[(leaf.parent as PageNode).id] as number);
  const [[start]] = rows as [Row];
  const above = leafBefore(page, start);
  if (above && isLeadIn(page, above) && isNewKind(above) && isNew(hashOfText(textOf(page, above)))) return true;
  const [first] = sectionsOf(page, rows.slice(0, 1)) as [Section];
  const heading = first.heading && outermost(first.heading);
  if (!heading || innermost(heading).traits & Trait.mainHeading || !isNew(headingHash(page, first))) return false;
  const box = commonAncestor(heading, start);
  if (!(box.textTraits & Trait.mainHeading)) return isNew(tagClass[box.id] as number);
  const notice = leafBefore(page, heading);
  return notice !== undefined && !(notice.traits & Trait.heading) && isNewKind(notice);
}
