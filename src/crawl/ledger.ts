import type { Wrapper } from '../wrapper/index.ts';
import { digest } from './digest.ts';
import { align, type Identity, identitiesOf } from './identity.ts';
import { recordKeys } from './seen.ts';
import type { Snapshot } from './snapshot.ts';

/** A page's records, set against those that the run has. */
export interface Sorted {
  identities: Identity[];
  /** The places of the records that are new. */
  fresh: number[];
  /** The places of those that it has read before, and passes on its way back to where it stopped. */
  passed: number[];
  /** How many the site has given a second time. */
  repeats: number;
  /** The same for the same records. */
  content: number;
  /** Stands for the records that were not in sight before. */
  added: number;
  /** They were given before, all together and in this order. */
  isRepeated: boolean;
  /** It has taken the place of the page before, and all its records are new. */
  isNewPage: boolean;
  /** The furthest row that the run had read is among those passed. */
  hasCaughtUp: boolean;
}

/** What a ledger needs to be rebuilt from the stored pages. */
export interface LedgerEntry extends Pick<Sorted, 'content' | 'added'> {
  /** Of the new records. */
  identities: Identity[];
  /** They came in among older rows, so they are not where the run stands. */
  isInserted: boolean;
}

/** With this many different records, a page that equals another in its values is no coincidence. */
const VARIED = 3;

const bothOf = ({ links, values }: Identity): number => digest(`${links} ${values}`);
const isVaried = (records: Identity[]): boolean => new Set(records.map(({ values }) => values)).size >= VARIED;

function countsOf(digests: number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const each of digests) counts.set(each, (counts.get(each) ?? 0) + 1);
  return counts;
}

/**
 * The records that one list has given, as digests. Equal values do not make a record a repeat: it takes the same link
 * too, or a whole page of the same records.
 */
export class Ledger {
  readonly #wrapper: Wrapper;
  /** In the order of the rows. */
  readonly #rows = { values: [] as number[], links: [] as number[] };
  readonly #values = new Set<number>();
  readonly #linked = new Set<number>();
  readonly #pages = new Set<number>();
  /** The records of the last snapshot. */
  #inSight: Identity[] = [];
  /** The furthest row, and the page that it was on. */
  #last?: Identity & { content: number };
  /** On the way back to where the run stopped: the rows that have not been passed yet. */
  #ahead?: { values: Map<number, number>; links: Set<number>; pages: number };

  constructor(wrapper: Wrapper) {
    this.#wrapper = wrapper;
  }

  get rows(): number {
    return this.#rows.values.length;
  }

  /** From here on the list shows the rows from this one again, until the last has passed or for so many pages. */
  rewind(firstRow: number, pages: number): void {
    this.#inSight = [];
    this.#ahead = { values: countsOf(this.#rows.values.slice(firstRow)), links: new Set(this.#rows.links), pages };
  }

  /** The list has turned out to show its next page, and not an earlier one. */
  cancelRewind(): void {
    this.#ahead = undefined;
  }

  /** `isSameView` says that the list has been scrolled or added to since the last snapshot, and not replaced. */
  sort(snapshot: Snapshot, isSameView: boolean): Sorted {
    const identities = identitiesOf(this.#wrapper, snapshot);
    const at = (place: number) => identities[place] as Identity;
    const content = this.#contentOf(snapshot, identities);
    const places = align(this.#inSight, identities);
    const kept = places.filter((place) => place >= 0).length;
    const continues =
      isSameView || (kept > 0 && kept >= 0.9 * this.#inSight.length && identities.length > this.#inSight.length);
    const arrived = [...identities.keys()].filter((place) => !continues || places[place] === -1);

    const passed = this.#passedAmong(arrived, identities, content);
    // What stands above a record that the run has read was scrolled back into view, or has slid down from an earlier page.
    const firstKnown = passed[0] ?? (continues ? places.findIndex((place) => place >= 0) : -1);
    const isPassed = new Set(passed);
    const rest = arrived.filter((place) => !isPassed.has(place) && !(place < firstKnown && this.#hasAlike(at(place))));

    const isWholePage = rest.length === identities.length && !isSameView;
    const added = isWholePage || isVaried(rest.map(at)) ? this.#contentOf(snapshot, rest.map(at)) : 0;
    const isRepeated = rest.length > 0 && this.#pages.has(added);
    const fresh = isRepeated ? [] : rest.filter((place) => !this.#linked.has(bothOf(at(place))));
    const hasCaughtUp = passed.length > 0 && (content === this.#last?.content || this.#hasLast(passed.map(at)));
    const [repeats, isNewPage] = [rest.length - fresh.length, isWholePage && fresh.length === identities.length];
    return { identities, fresh, passed, repeats, content, added, isRepeated, isNewPage, hasCaughtUp };
  }

  /** Takes in a sorted page, and gives what must be stored of it. */
  add({ identities, fresh, passed, content, added, hasCaughtUp }: Sorted): LedgerEntry {
    const at = (place: number) => identities[place] as Identity;
    const ahead = this.#ahead;
    if (ahead) {
      for (const { values } of passed.map(at)) ahead.values.set(values, (ahead.values.get(values) ?? 0) - 1);
      ahead.pages -= Number(passed.length + fresh.length > 0);
      if (hasCaughtUp || ahead.pages <= 0) this.#ahead = undefined;
    }
    this.#inSight = identities;
    const entry = { identities: fresh.map(at), content, added, isInserted: this.#ahead !== undefined };
    this.restore(entry);
    return entry;
  }

  restore({ identities, content, added, isInserted }: LedgerEntry): void {
    for (const identity of identities) {
      this.#rows.values.push(identity.values);
      this.#rows.links.push(identity.links);
      this.#values.add(identity.values);
      if (identity.links) this.#linked.add(bothOf(identity));
    }
    if (added) this.#pages.add(added);
    const last = identities.at(-1);
    if (last && !isInserted) this.#last = { ...last, content };
  }

  #hasLast(records: Identity[]): boolean {
    const { values = 0, links } = this.#last ?? {};
    if (links && records.some((record) => record.links === links)) return true;
    return records.filter((record) => record.values === values).length === this.#ahead?.values.get(values);
  }

  #hasAlike(identity: Identity): boolean {
    return identity.links && this.#linked.size ? this.#linked.has(bothOf(identity)) : this.#values.has(identity.values);
  }

  #passedAmong(arrived: number[], identities: Identity[], content: number): number[] {
    const ahead = this.#ahead;
    if (!ahead) return [];
    if (content === this.#last?.content) return arrived;
    const byLinks = arrived.filter((place) => identities[place]?.links && ahead.links.has(identities[place].links));
    if (byLinks.length) return byLinks;
    const taken = new Map<number, number>();
    const byValues = arrived.filter((place) => {
      const { values } = identities[place] as Identity;
      return (taken.set(values, (taken.get(values) ?? 0) + 1).get(values) as number) <= (ahead.values.get(values) ?? 0);
    });
    // Links may carry a token of the visit. But if only a few records match without them, those are namesakes.
    return identities.some(({ links }) => links) && 2 * byValues.length <= arrived.length ? [] : byValues;
  }

  #contentOf({ extraction, links, listText }: Snapshot, records: Identity[]): number {
    const values = records.map(({ values }) => values);
    return digest(String(isVaried(records) ? values : [recordKeys(this.#wrapper, extraction), links, listText]));
  }
}
