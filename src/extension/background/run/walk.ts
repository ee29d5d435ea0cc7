import { type Ending, endingAt } from '../../../crawl/index.ts';
import { isDelivered } from '../../../wrapper/index.ts';
import { showProgress } from '../badge.ts';
import { Harvest } from './harvest.ts';
import { type Job, RunEnd } from './job.ts';
import { type Look, PATIENCE, settle } from './looking.ts';
import { makeMove } from './moves.ts';

/** A Next that only reloads the last page must not be taken for the user's reloads for ever. */
const MOST_RELOADS = 3;
/** Screens of whatever stands between the last record and the end of the page. */
const MOST_EMPTY_SCROLLS = 20;

/**
 * Takes a tab through a list:  look ─► store new records ─► read their detail pages ─► delay ─► move ─► look …
 *
 * Its place is whatever the tab shows, so a reload or a new worker needs no record of the last move. After either, it
 * passes through records that it has seen until it finds new ones.
 */
class Walk {
  /** How many more moves may bring only records that were seen. */
  #spare: number;
  #reloads = 0;
  #emptyScrolls = 0;

  constructor(
    private readonly job: Job,
    private readonly harvest: Harvest,
  ) {
    this.#spare = job.run.pages + 1;
  }

  get #scrolls(): boolean {
    return this.job.run.wrapper.paging?.kind === 'scroll';
  }

  #settle(patienceWith: (look: Look) => number): Promise<Look> {
    const { tabs, wrapper } = this.job.run;
    return settle(this.job, { tabId: tabs.list, wrapper, patienceWith });
  }

  /** Why the list cannot be followed from this page, whether or not its records are new. */
  #obstacleAt({ extraction, next, links }: Look, visited = this.harvest.visited): Ending | undefined {
    const { paging } = this.job.run.wrapper;
    const ending = endingAt({ extraction, fresh: 1, visited, links: () => links });
    if (ending === 'unreadable') return ending;
    if (!paging || paging.kind === 'scroll') return paging ? undefined : 'last';
    if (ending) return ending;
    if (next.isDisabled) return 'last';
    return next.address && !this.job.allows(next.address) ? 'elsewhere' : undefined;
  }

  /** The page that a move away from `before` brings. With none, a move by an earlier worker may be under way. */
  #arrival(before: Look | undefined, isUnderWay: boolean): Promise<Look> {
    return this.#settle((look) => {
      const { list, records } = look.extraction;
      const hasChanged = before && (look.content !== before.content || look.document !== before.document);
      if (!records.length || (list && !isDelivered(list))) return before ? PATIENCE.long : PATIENCE.short;
      if (this.harvest.freshIn(look)) return this.job.run.wrapper.paging && this.#obstacleAt(look) ? PATIENCE.short : 0;
      if (!before) return isUnderWay ? PATIENCE.long : 0;
      if (hasChanged && this.#spare > 0 && !this.#obstacleAt(look)) return 0;
      // A page may change its address, or drop its old rows, well before the new ones come.
      return look.document !== before.document || (this.#scrolls && look.canScroll) ? PATIENCE.short : PATIENCE.long;
    });
  }

  #noteReload(): void {
    if (this.#reloads++ < MOST_RELOADS) this.#spare = this.job.run.pages + 1;
  }

  /** Whether a move that brought no new record is the end. */
  #isExhausted(look: Look, before: Look): boolean {
    if (look.document !== before.document && look.isReloaded && this.#reloads < MOST_RELOADS) {
      this.#noteReload();
      return false;
    }
    if (this.#scrolls && (look.isHidden || look.canScroll)) {
      if (look.content === before.content && !look.isHidden) this.#emptyScrolls++;
      return this.#emptyScrolls > MOST_EMPTY_SCROLLS + this.job.run.pages;
    }
    return look.content === before.content || this.#spare-- <= 0;
  }

  /** Waits out the delay and looks again, since the page may have grown, or been reloaded or left, meanwhile. */
  async #beforeMove(earlier: Look): Promise<Look> {
    for (;;) {
      await this.job.pace();
      const look = await this.#settle(({ keys }) => (keys.length < earlier.keys.length ? PATIENCE.short : 0));
      if (look.document !== earlier.document && !look.isReloaded && look.url !== earlier.url) throw new RunEnd('left');
      // The browser does not draw a hidden tab, so its page never learns that it was scrolled.
      const waitingFor = this.#scrolls && look.isHidden ? 'front' : undefined;
      if (waitingFor !== this.job.run.waitingFor) await this.job.keep({ waitingFor });
      if (waitingFor) continue;
      if (look.document !== earlier.document) this.#noteReload();
      return look;
    }
  }

  async #take(look: Look, isPage: boolean): Promise<void> {
    await this.harvest.add(look, isPage);
    await showProgress(this.job.run);
    await this.harvest.readDetails();
  }

  async toEnd(isUnderWay: boolean): Promise<Ending> {
    const { job, harvest } = this;
    await harvest.readDetails();
    // Rows that are recycled are not in the page unless it is scrolled to them.
    if (this.#scrolls && !job.run.batches) await makeMove(job, 'top');
    let before: Look | undefined;
    for (;;) {
      const look = await this.#arrival(before, isUnderWay);
      const isFresh = harvest.freshIn(look) > 0;
      if (isFresh) {
        this.#spare = this.#reloads = this.#emptyScrolls = 0;
        await this.#take(look, true);
      } else if (look.url !== job.run.url) await job.keep({ url: look.url });
      const obstacle = this.#obstacleAt(look, isFresh || !before ? harvest.visited : [...harvest.visited, look.url]);
      if (obstacle) return obstacle;
      if (!isFresh && before && this.#isExhausted(look, before)) return this.#scrolls ? 'bottom' : 'repeated';
      if (job.run.pages >= job.run.limit) return 'limit';

      before = await this.#beforeMove(look);
      const hasGrown = before.keys.length > look.keys.length || this.#scrolls;
      if (hasGrown && harvest.freshIn(before)) await this.#take(before, false);
      const late = this.#obstacleAt(before);
      if (late) return late;
      await makeMove(job, this.#scrolls ? 'scroll' : 'press', before);
    }
  }
}

/** `isUnderWay` says that the run is taken over from a worker that was stopped. */
export const walk = async (job: Job, isUnderWay: boolean): Promise<Ending> =>
  new Walk(job, await Harvest.of(job)).toEnd(isUnderWay);
