import { finish } from '../../common/task.ts';
import { nodesOf, steadyClasses } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { innermost } from '../../page/leaves.ts';
import type { PageNode, Target } from '../../page/page.ts';
import { attributeOf, contains, isElement, textLength, textOf } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { lineOf } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { FORMATTING_TAGS } from '../../page/tags.ts';
import { Trait } from '../../page/traits.ts';
import { SAME_CAPTION } from '../../text/caption.ts';
import { areNested } from '../cells.ts';
import { textKind } from '../evidence/appearance.ts';
import { typedShare } from '../evidence/profile.ts';
import { proposedCell } from '../locators/corrections.ts';
import type { Cell, Column, Comparison, Search } from '../query.ts';
import type { Ranking } from '../rank.ts';
import { rankSlots } from '../rank.ts';
import { canonicalColumns } from '../searches/canonical-columns.ts';
import { namesakeSearch } from '../searches/keyed.ts';
import { likeness } from '../signals/captions.ts';
import { hasKindredName } from '../signals/names.ts';
import type { Matcher, Strategy } from '../strategies.ts';
import { objectionToCell } from '../vetting.ts';

/** From this share of the records on, a slot is one that each is expected to have. */
const USUAL = 0.9;
const SURE = 0.8;
const LIKELY = 0.5;

/** What a search of one record came to. */
export interface Find {
  readonly cell: Cell;
  /** Something names it as the slot's. */
  readonly isSure: boolean;
}

/** An element goes by its tag and class, and a text by those of its element and by its kind. */
const kindOfPart = withinPage((page, node: PageNode): string => {
  const { tagClass } = tagClassesOf(page);
  return isElement(node)
    ? `${tagClass[node.id]}`
    : `${tagClass[(node.parent as PageNode).id]} ${textKind(textOf(page, node))}`;
});

const isFormatted = (cell: Cell): boolean => lineOf(cell).some(({ tag }) => FORMATTING_TAGS.has(tag));

/** Whether more than its looks says that a value in an odd record is the slot's. */
function isNamed(it: Comparison): boolean {
  const { was, now, profile, nowProfile, cell, example } = it;
  const isTyped = typedShare(profile, nowProfile) > 0.5;
  if (cell.attribute || example.attribute) return cell.attribute === example.attribute && profile.filled >= USUAL;
  return (
    isTyped || hasKindredName(it) || likeness(it) >= SAME_CAPTION || Boolean(was.traits & now.traits & Trait.heading)
  );
}

/**
 * Returns the function that looks for a slot in a record where its selector finds nothing. It looks only at what is
 * unexplained: no other slot's value, and unlike all that stands beside the slot's value in other records.
 */
export function recordSearch(
  matcher: Matcher,
  { query, column, profile, nowProfile }: Comparison,
): (row: Row, taken: Target[]) => Find | undefined {
  const { page, slot } = query;
  if (page.cues.keys) return namesakeSearch(query, column.cells[0]);
  // Formatting that is put around a value does not move it.
  const placeOf = (cell: Cell): string =>
    `${lineOf({ ...cell, node: innermost(cell.node) }).flatMap((node) => (FORMATTING_TAGS.has(node.tag) ? [] : `${node.tag}.${steadyClasses(page, node)}`))}`;
  const isInPlace = ({ cell }: Comparison): boolean =>
    column.cells.slice(0, 3).every((usual) => placeOf(usual) === placeOf(cell));
  const [attribute] = slot.examples.map((example) => example.attribute);
  const partsOf = (row: Row): PageNode[] =>
    nodesOf(page, row).filter((node) =>
      attribute ? attributeOf(node, attribute) : node.tag === '#text' && textLength(node) > 1,
    );
  const kindOf = (node: PageNode): string => kindOfPart(page, node);
  const explained = new Set<string>();
  const unread = [...column.cells];
  /** Reads no more of the other records than it takes to find a part's like. */
  function isExplained(part: PageNode): boolean {
    while (!explained.has(kindOf(part)) && unread.length) {
      const cell = unread.pop() as Cell;
      for (const node of partsOf(cell.row)) if (!contains(cell.node, node)) explained.add(kindOf(node));
    }
    return explained.has(kindOf(part));
  }
  const inVain = new Set<string>();
  return (row, taken) => {
    const isTaken = (node: PageNode): boolean =>
      taken.some((other) => other.attribute === attribute && areNested(other, { node }));
    const loose = partsOf(row).filter((node) => !isTaken(node) && !isExplained(node));
    const key = loose.map(kindOf).join();
    if (!key || inVain.has(key)) return undefined;
    const isLoose = ({ cells: [{ node }] }: Column): boolean =>
      !isTaken(node) && loose.some((part) => contains(node, part));
    const search: Search = (...given) => canonicalColumns(...given).filter(isLoose);
    const strategy: Strategy = { ...matcher.strategy, searches: [[], [search]] };
    const [{ ranked }] = finish(
      rankSlots({ ...matcher, strategy }, [{ ...slot, locators: [] }], [row], { isNew: true }),
    ) as [Ranking];
    const standing = ranked.filter(
      ({ comparison }) => !objectionToCell(strategy.vetoes, comparison.cell, query)?.rulesOut,
    );
    const named = standing.filter(
      ({ comparison, odds }) =>
        odds > 1 && (isNamed(comparison) || (isFormatted(comparison.cell) && isInPlace(comparison))),
    );
    const [best] = named.length ? named : standing;
    const isSure =
      best !== undefined &&
      named.length > 0 &&
      (best.confidence >= SURE || named.every(({ pool }) => pool === best.pool));
    if (best && (named.length || (best.confidence >= LIKELY && nowProfile.filled >= USUAL - 1 / query.rows.length)))
      return { cell: proposedCell(best.comparison, best.comparison.cell), isSure };
    // Where every labelled record had a value, an unexplained text of its kind is not passed over in silence.
    const like = ranked.find(
      ({ comparison: { cell, now } }) =>
        !(now.traits & (Trait.hidden | Trait.struck)) &&
        Boolean(cell.attribute) === Boolean(attribute) &&
        (profile.formats[textKind(cell.text)] ?? 0) >= USUAL,
    );
    if (like && profile.filled === 1)
      return { cell: proposedCell(like.comparison, like.comparison.cell), isSure: false };
    if (!ranked.length || standing.length) inVain.add(key);
    return undefined;
  };
}
