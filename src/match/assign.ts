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

/**
 * How well two slots' candidates go together, as a factor of their odds. `share` is 0 unless they were labelled on one
 * node. Several such slots have much the same evidence, so they share one say.
 */
function fitOf(a: Comparison, b: Comparison, share: number): number {
  const nested = shareRelated(a.column, b.column, areNested);
  if (share) return (a.column.stored && b.column.stored ? TOGETHER : PARTED + nested * (TOGETHER - PARTED)) ** share;
  // On a whole page, much lies within a large value without being it.
  const isPartOfOther = isWholePage(a.cell.row) && a.cell.text !== b.cell.text;
  return nested && !isPartOfOther && !mayShare(a, b) ? CLASH ** nested : 1;
}

/** Against each other, and against the slot's being gone. */
export function chancesOf(odds: number[]): number[] {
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

type Slots = readonly (readonly Bid[])[];

/** For each slot, the other slots that have something to say of its candidates. */
function linksAmong(slots: Slots): Link[][] {
  const likely = slots.map((bids) => {
    const chances = chancesOf(bids.map(({ odds }) => odds));
    return [...bids.keys()].filter((at) => (chances[at] as number) > LEAST_CHANCE);
  });
  return slots.map((ourBids, to) => {
    const [first] = ourBids;
    const partners = slots.filter(
      ([other], from) => from !== to && first && other && shareNode(first.comparison, other.comparison),
    );
    const links: Link[] = [];
    for (const [from, theirBids] of slots.entries()) {
      const share = partners.includes(theirBids) ? 1 / partners.length : 0;
      const pairs: Link['pairs'] = [];
      for (const theirs of from === to ? [] : (likely[from] as number[])) {
        ourBids.forEach(({ comparison }, ours) => {
          const fit = fitOf(comparison, (theirBids[theirs] as Bid).comparison, share);
          if (fit !== 1) pairs.push({ theirs, ours, fit });
        });
      }
      if (pairs.length) links.push({ from, to, pairs, factors: ourBids.map(() => 1) });
    }
    return links;
  });
}

/**
 * The chance of each slot's candidates, when mappings of slots to columns are weighed by the product of their odds, as
 * XMLMiner's are. There are too many mappings to list, so the slots tell each other their beliefs until these settle.
 */
export function assign(slots: Slots): number[][] {
  const links = linksAmong(slots);
  const beliefs = (slot: number, without?: number): number[] => {
    const heard = (links[slot] as Link[]).filter(({ from }) => from !== without);
    return chancesOf(
      (slots[slot] as Bid[]).map(({ odds }, at) =>
        heard.reduce((product, { factors }) => product * (factors[at] as number), odds),
      ),
    );
  };
  const all = links.flat();
  for (let round = 0; round < ROUNDS; round++) {
    for (const link of all) {
      const chances = beliefs(link.from, link.to);
      link.factors = link.factors.map(() => 1);
      for (const { theirs, ours, fit } of link.pairs)
        link.factors[ours] = (link.factors[ours] as number) - (chances[theirs] as number) * (1 - fit);
    }
  }
  return slots.map((_, slot) => beliefs(slot));
}
