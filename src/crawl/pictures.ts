import { groupBy } from '../common/collections.ts';
import type { Fields } from '../export/tables/reading.ts';
import type { Field } from '../wrapper/index.ts';
import type { RunContext } from './context.ts';
import { align, identitiesOf, isPicture } from './identity.ts';
import { settle } from './settle.ts';
import type { Snapshot } from './snapshot.ts';

const NOT_LOADED = 'The page still showed the picture that it shows while one loads.';

/** Brings records into view before they are read, since many pages load a picture only then. */
export class LatePictures {
  readonly #run: RunContext;
  readonly #slots: string[];
  /** Unknown until a page has been scrolled through. */
  #areLate?: boolean;
  /** A longer wait for the pictures that were left has once brought none. */
  #isWaitingVain = false;
  /** Pictures that several records had, as they have a spinner. One that never changed, such as "no-photo.png", is final. */
  readonly #shared = new Map<string, 'unknown' | 'final' | 'replaced'>();

  constructor(run: RunContext) {
    this.#run = run;
    this.#slots = run.wrapper.slots.filter((slot) => isPicture(slot) && !slot.scope).map(({ name }) => name);
  }

  /** The snapshot with the records at these places as they are once they have been in view. */
  async load(snapshot: Snapshot, fresh: number[]): Promise<Snapshot> {
    const { extraction, live } = snapshot;
    if (!this.#slots.length || !extraction.list || !live || !fresh.length) return snapshot;
    const before = extraction.records.map((record) => this.#picturesOf(record));
    for (const [picture, { length }] of groupBy(before.flat(), String)) {
      if ((length > 1 || !picture || picture.startsWith('data:')) && !this.#shared.has(picture))
        this.#shared.set(picture, 'unknown');
    }
    const due = fresh.filter((at) => this.#areLate !== false || this.#isUnfinished(extraction.records[at]));
    const records = [...extraction.records];
    let now = await this.#bringIntoView(snapshot, snapshot, due, records, this.#run.patience.short);

    const replaced = due.flatMap(
      (at) => before[at]?.filter((was, slot) => was !== this.#picturesOf(records[at])[slot]) ?? [],
    );
    for (const picture of replaced) if (this.#shared.has(picture)) this.#shared.set(picture, 'replaced');
    if (!live.isHidden) {
      this.#areLate ||= replaced.length > 0;
      for (const [picture, state] of this.#shared) if (state === 'unknown') this.#shared.set(picture, 'final');
    }
    // What is now known for a placeholder is worth a longer wait, since a busy browser draws late.
    const isLeft = (at: number): boolean => this.#isUnfinished(records[at]);
    const left = due.filter(isLeft);
    if (left.length && !live.isHidden && !this.#isWaitingVain) {
      now = await this.#bringIntoView(snapshot, now, left, records, this.#run.patience.long);
      this.#isWaitingVain = left.every(isLeft);
    }
    const { slots } = now.extraction.list ?? extraction.list;
    const withheld = records.map((record) => this.#withoutPlaceholders(record));
    return { ...snapshot, extraction: { ...extraction, records: withheld, list: { ...extraction.list, slots } } };
  }

  #picturesOf(record: Fields | undefined): string[] {
    return this.#slots.map((slot) => String(record?.[slot]?.value ?? ''));
  }

  #isUnfinished(record: Fields | undefined): boolean {
    return this.#picturesOf(record).some((picture) => (this.#shared.get(picture) ?? 'final') !== 'final');
  }

  #withoutPlaceholders(record: Fields): Fields {
    const waiting = this.#slots.filter(
      (slot) => record[slot]?.value && this.#shared.get(String(record[slot].value)) === 'replaced',
    );
    const withheld = waiting.map((slot) => [
      slot,
      { ...(record[slot] as Field), status: 'uncertain', value: null, cause: NOT_LOADED },
    ]);
    return { ...record, ...Object.fromEntries(withheld) };
  }

  /**
   * Scrolls through some of a snapshot's records a screen at a time, puts what they become into `records`, and gives
   * the last look. Their paths may change on the way, so they are found anew each time.
   */
  async #bringIntoView(snapshot: Snapshot, latest: Snapshot, all: number[], records: Fields[], patience: number) {
    const { wrapper, driver } = this.#run;
    const identities = identitiesOf(wrapper, snapshot);
    const placesIn = (now: Snapshot): number[] => align(identitiesOf(wrapper, now), identities);
    let [now, places] = [latest, latest === snapshot ? [...records.keys()] : placesIn(latest)];
    let due = all.filter((at) => places[at] !== -1);
    while (due.length) {
      const paths = due.map((at) => now.extraction.list?.paths[places[at] as number]?.[0] as string);
      const shown = due.splice(0, (await driver.list.scroll?.('show', paths)) || 1);
      now = await settle(this.#run, driver.list, wrapper, (look) => {
        const current = placesIn(look);
        const isWaiting = shown.some((at) => this.#isUnfinished(look.extraction.records[current[at] as number]));
        // The browser does not draw a hidden tab, so its page never learns that it was scrolled.
        return isWaiting && !look.live?.isHidden ? patience : 0;
      });
      places = placesIn(now);
      for (const at of shown) records[at] = now.extraction.records[places[at] as number] ?? (records[at] as Fields);
      due = now.live?.isHidden ? [] : due.filter((at) => places[at] !== -1);
    }
    return now;
  }
}
