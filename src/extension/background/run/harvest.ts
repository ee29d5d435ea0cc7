import { detailAddresses, isRoute, sharedPageFinder, withoutFragment, withoutSeen } from '../../../crawl/index.ts';
import { readDetail } from './details.ts';
import type { Job } from './job.ts';
import type { Look } from './looking.ts';
import { type Batch, batchesOf, pageOf, readAddresses } from './store.ts';

/** What a run has read so far. All of it is rebuilt from the store when a worker takes the run up. */
export class Harvest {
  readonly visited: string[] = [];
  readonly #seen = new Set<string>();
  /** Each detail address, and whether it has been read. */
  readonly #addresses = new Map<string, boolean>();

  readonly #sharedAmong = sharedPageFinder();

  private constructor(private readonly job: Job) {}

  static async of(job: Job): Promise<Harvest> {
    const harvest = new Harvest(job);
    for (const batch of await batchesOf(job.run.id)) harvest.#note(batch);
    for (const address of await readAddresses(job.run.id)) harvest.#addresses.set(address, true);
    return harvest;
  }

  #note({ source, extraction, keys }: Batch): void {
    this.visited.push(withoutFragment(source));
    for (const key of keys) this.#seen.add(key);
    const addresses = detailAddresses(this.job.run.wrapper, extraction);
    const shared = this.#sharedAmong(addresses.filter((address) => !isRoute(address)));
    for (const address of addresses.map((each) => (shared.has(each) ? each : pageOf(each)))) {
      if (!this.#addresses.has(address)) this.#addresses.set(address, false);
    }
  }

  freshIn({ keys }: Look): number {
    return keys.filter((key) => !this.#seen.has(key)).length;
  }

  /** Stores the records that are new. `isPage` is false for latecomers to a page that has been counted. */
  async add(look: Look, isPage: boolean): Promise<void> {
    const { id, wrapper, pages, rows, batches, details } = this.job.run;
    const fresh = this.freshIn(look);
    const batch = { source: look.url, extraction: withoutSeen(wrapper, look.extraction, this.#seen), keys: look.keys };
    this.#note(batch);
    const counts = { pages: pages + Number(isPage), rows: rows + fresh, batches: batches + 1 };
    await this.job.keep({ ...counts, url: look.url, details: { ...details, due: this.#addresses.size } }, (tables) =>
      tables.objectStore('batches').put(batch, [id, batches]),
    );
  }

  async readDetails(): Promise<void> {
    const { detail } = this.job.run.wrapper;
    for (const [address, isRead] of this.#addresses) {
      if (isRead || !detail) continue;
      await readDetail(this.job, detail.wrapper, address);
      this.#addresses.set(address, true);
    }
  }
}
