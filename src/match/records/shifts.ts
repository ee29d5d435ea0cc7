import { groupBy } from '../../common/collections.ts';
import { kindOf, startOf } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { unevenCells } from '../../page/grid.ts';
import { contains, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import type { Row, RowTarget } from '../../page/rows.ts';
import { walk } from '../../selectors/locate.ts';
import { walkWithin } from '../../selectors/locate-in-record.ts';
import { withoutNumbers } from '../../text/digits.ts';
import { ratio } from '../../text/likeness.ts';
import type { Fingerprint } from '../../wrapper/index.ts';
import { isCounted, type Locator, type Step, stepsOf } from '../../wrapper/index.ts';
import { textKind } from '../evidence/appearance.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashOfText } from '../evidence/texts.ts';

/** Where a value stands in a record with more or fewer siblings than usual. With no `nodes`, nobody could say. */
export interface Shift {
  readonly nodes?: PageNode[];
}

/** A record's siblings at the counted step, and which of them holds the value. */
interface Seen {
  readonly siblings: PageNode[];
  readonly place: number;
}

const MOST = { siblings: 12, models: 5 };
/** The share of the records that must have one number of siblings for it to be the usual one. */
const USUAL = 0.3;
/** And the share from which one more is a surprise. */
const STEADY = 0.7;
/** In likeness: what shows that siblings have shifted, and the lead that a value then needs. Lengths seldom give it. */
const LEAD = { shifted: 0.7, clear: 0.4 };

const cuesOf = withinPage((page, node: PageNode) => ({
  text: startOf(page, node),
  wording: withoutNumbers(startOf(page, node)),
  format: textLength(node) ? textKind(startOf(page, node)) : '',
  kind: kindOf(page, node),
  hasDigits: /\d/.test(startOf(page, node)),
}));

function likeness(page: Page, node: PageNode, models: PageNode[]): number {
  const own = cuesOf(page, node);
  const scores = models.map((model) => {
    const { text, wording, format, kind, hasDigits } = cuesOf(page, model);
    const length = ratio(textLength(node), textLength(model));
    const hints = Number(own.text === text) + Number(own.hasDigits === hasDigits) + length;
    // "3 rooms" and "68 m²" differ only in their units.
    const hasSameUnit = hasDigits && own.wording === wording;
    return Number(own.format === format) + Number(own.kind === kind) + Number(hasSameUnit) + 0.5 * hints;
  });
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** The best total of pairing, in order, every item of the shorter side with one of the longer. */
function bestTotal(scores: number[][]): number {
  const [height, width] = [scores.length, scores[0]?.length ?? 0];
  let totals = new Array<number>(Math.abs(height - width) + 1).fill(0);
  for (let at = 0; at < Math.min(height, width); at++) {
    let best = 0;
    totals = totals.map((total, skipped) => {
      best = Math.max(best, total);
      return best + ((height < width ? scores[at]?.[at + skipped] : scores[at + skipped]?.[at]) as number);
    });
  }
  return Math.max(...totals);
}

/** Which sibling has the usual `place`, given how like each usual sibling each is. -1 for none, undefined in doubt. */
function siblingAt(scores: number[][], place: number, mayBeBadge: boolean): number | undefined {
  const [usual, count] = [scores.length, (scores[0] as number[]).length];
  const unshifted = scores.reduce((sum, each, at) => sum + (each[at] ?? 0), 0);
  // What is absent or extra is mostly the last, but a badge stands first.
  if ((count < usual || !mayBeBadge) && bestTotal(scores) - unshifted < LEAD.shifted) return place;
  const [above, below] = [scores.slice(0, place), scores.slice(place + 1)];
  const [least, most] = [place - Math.max(0, usual - count), place + Math.max(0, count - usual)];
  const choices = (scores[place] as number[]).flatMap((score, at) => {
    const sides = [above.map((each) => each.slice(0, at)), below.map((each) => each.slice(at + 1))];
    return at < least || at > most ? [] : { at, total: sides.reduce((sum, side) => sum + bestTotal(side), score) };
  });
  if (count < usual) choices.push({ at: -1, total: bestTotal([...above, ...below]) });
  const [best, next] = choices.sort((a, b) => b.total - a.total);
  const lead = (best?.total ?? 0) - (next?.total ?? 0);
  return best && lead >= LEAD.clear ? best.at : undefined;
}

/** The text that stands in the value's place in each record with an extra sibling, and in no other. */
function badgeAmong(page: Page, seen: readonly Seen[], usualCount: number): string | undefined {
  const textOf = ({ siblings, place }: Seen): string => (siblings[place] ? startOf(page, siblings[place]) : '');
  const longer = seen.filter(({ siblings }) => siblings.length > usualCount).map(textOf);
  const [badge] = longer;
  const isAlone = seen.filter((record) => textOf(record) === badge).length === longer.length;
  return longer.length > 1 && isAlone && new Set(longer).size === 1 ? badge : undefined;
}

/**
 * Returns the function that follows a selector's position in a record where a badge or an absent value has moved the
 * siblings, by lining them up with those in the column's usual records. It gives nothing when the position holds.
 */
export function shiftFinder(
  page: Page,
  locator: Locator,
  values: readonly RowTarget[],
  fingerprint: Fingerprint | undefined,
): ((row: Row) => Shift | undefined) | undefined {
  const steps = stepsOf(locator) ?? [];
  const level = steps.findLastIndex(isCounted);
  if (level < 0) return undefined;
  const unnumbered = steps.slice(0, level + 1).with(level, { ...(steps[level] as Step), position: undefined });
  const seen = values.map(({ node, row }): Seen => {
    const siblings = walkWithin(page, unnumbered, row);
    return { siblings, place: siblings.findIndex((sibling) => contains(sibling, node)) };
  });
  const layouts = [...groupBy(seen, ({ siblings, place }) => `${siblings.length} ${place}`).values()]
    .filter(({ length }) => length >= Math.max(2, USUAL * seen.length))
    .sort((a, b) => b.length - a.length)
    .map((records) => {
      const [{ siblings: first, place }] = records as [Seen];
      const sample = records.slice(0, MOST.models);
      return { place, models: first.map((_, at) => sample.map(({ siblings }) => siblings[at] as PageNode)) };
    });
  const [usual] = layouts;
  if (!usual || usual.place < 0 || usual.models.length > MOST.siblings) return undefined;
  const longest = layouts.reduce((a, b) => (b.place >= 0 && b.models.length > a.models.length ? b : a));
  const badge = badgeAmong(page, seen, usual.models.length);
  const isSteady =
    seen.filter(({ siblings }) => siblings.length === usual.models.length).length >= STEADY * seen.length;
  const isWords = cuesOf(page, usual.models[usual.place]?.[0] as PageNode).format === 'words';
  // Tags come in any number, and what stood on the labelled page has been seen by the user.
  const mayBeBadge = (node: PageNode): boolean =>
    isSteady && isWords && !(fingerprint && hadText(fingerprint, hashOfText(textOf(page, node))));
  return (row) => {
    const siblings = unevenCells(row[0]) ? [] : walkWithin(page, unnumbered, row);
    // Where many records lack a value, those that have it show best what an extra sibling has moved.
    const { place, models } = siblings.length > longest.models.length ? longest : usual;
    if (!siblings.length || siblings.length === models.length || siblings.length > MOST.siblings) return undefined;
    const scores = models.map((model) => siblings.map((sibling) => likeness(page, sibling, model)));
    const at = siblingAt(scores, place, siblings.slice(0, place + 1).some(mayBeBadge));
    if (at === place) return siblings[place] && startOf(page, siblings[place]) === badge ? {} : undefined;
    if (at === undefined) return {};
    return { nodes: at < 0 ? [] : walk(page, steps.slice(level + 1), siblings[at]) };
  };
}
