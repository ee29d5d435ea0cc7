import { isWholePage } from '../page/rows.ts';
import type { Example } from '../wrapper/index.ts';
import { areNested, shareRelated } from './cells.ts';
import type { Comparison } from './query.ts';

/** A slot's candidate, with its odds against the slot's being gone. */
export interface Bid {
  readonly comparison: Comparison;
  readonly odds: number;
}

/** What the odds are multiplied by when two slots take one value. */
const CLASH = 0.002;
/** The same for two that were labelled on one node, when they share one still and when they do not. */
const TOGETHER = 3;
const PARTED = 0.3;
/** A candidate with less chance than this takes nothing from another slot. */
const LEAST_CHANCE = 0.002;
const ROUNDS = 6;

/** Whether two slots were labelled on one text: a link and its address, two parts of a paragraph, or nested nodes. */
const wereTogether = (ours: Example, theirs: Example): boolean =>
  ours.page === theirs.page && (ours.path.startsWith(theirs.path) || theirs.path.startsWith(ours.path));

const shareNode = ({ query: a }: Comparison, { query: b }: Comparison): boolean =>
  a.slot.examples.some((ours) => b.slot.examples.some((theirs) => wereTogether(ours, theirs)));

/** Whether two slots may both read one node. */
export function mayShare(a: Comparison, b: Comparison): boolean {
  const areParts = Boolean(a.query.slot.part || b.query.slot.part) && a.cell.text !== b.cell.text;
  const [ours, theirs] = [a, b].map(({ column }) => column.stored?.locators[0]?.xpath);
  if (ours !== undefined && ours === theirs) return true;
  return a.cell.attribute !== b.cell.attribute || areParts || a.example.value === b.example.value || shareNode(a, b);
}

/** How well two slots' candidates go together, as a factor of their odds. */
function fitOf(a: Comparison, b: Comparison, areTogether: boolean): number {
  const nested = shareRelated(a.column, b.column, areNested);
  if (areTogether) return a.column.stored && b.column.stored ? TOGETHER : PARTED + nested * (TOGETHER - PARTED);
  // On a whole page, much lies within a large value without being it.
  const isPartOfOther = isWholePage(a.cell.row) && a.cell.text !== b.cell.text;
  return nested && !isPartOfOther && !mayShare(a, b) ? CLASH ** nested : 1;
}

function chancesOf(odds: number[]): number[] {
  const total = odds.reduce((sum, each) => sum + each, 1);
  return odds.map((each) => each / total);
}

/** What one slot's choice says of another's candidates. */
interface Link {
  readonly from: number;
  readonly to: number;
  /** The pairs of candidates that go better or worse together than apart. */
  readonly pairs: { theirs: number; ours: number; fit: number }[];
  /** A factor for each candidate of `to`. */
  factors: number[];
}

/**
 * The chance of each slot's candidates, when mappings of slots to columns are weighed by the product of their odds, as
 * XMLMiner's are. There are too many mappings to list, so the slots tell each other their beliefs until these settle.
 */
export function assign(slots: readonly (readonly Bid[])[]): number[][] {
  const likely = slots.map((bids) =>
    chancesOf(bids.map(({ odds }) => odds)).flatMap((chance, at) => (chance > LEAST_CHANCE ? at : [])),
  );
  const links = slots.map((ourBids, to) =>
    slots.flatMap((theirBids, from): Link[] => {
      const areTogether = Boolean(
        ourBids[0] && theirBids[0] && shareNode(ourBids[0].comparison, theirBids[0].comparison),
      );
      const pairs = (from === to ? [] : (likely[from] as number[]))
        .flatMap((theirs) =>
          ourBids.map((bid, ours) => ({
            theirs,
            ours,
            fit: fitOf(bid.comparison, (theirBids[theirs] as Bid).comparison, areTogether),
          })),
        )
        .filter((pair) => pair.fit !== 1);
      return pairs.length ? [{ from, to, pairs, factors: ourBids.map(() => 1) }] : [];
    }),
  );
  const beliefs = (slot: number, without?: number): number[] => {
    const heard = (links[slot] as Link[]).filter(({ from }) => from !== without);
    return chancesOf(
      (slots[slot] as Bid[]).map(({ odds }, at) =>
        heard.reduce((product, { factors }) => product * (factors[at] as number), odds),
      ),
    );
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const link of links.flat()) {
      const chances = beliefs(link.from, link.to);
      link.factors = link.factors.map(() => 1);
      for (const { theirs, ours, fit } of link.pairs)
        link.factors[ours] = (link.factors[ours] as number) - (chances[theirs] as number) * (1 - fit);
    }
  }
  return slots.map((_, slot) => beliefs(slot));
}
