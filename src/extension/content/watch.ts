import { isBusy } from '../labelling/busy.ts';
import type { FrameRouter } from '../labelling/index.ts';
import { askBackground, attentionCount, healthOf, type Report, type Saved } from '../protocol/index.ts';

/** In milliseconds. */
const TIMES = {
  /** Content has settled when nothing has changed for this long. */
  quiet: 500,
  /** A page that never rests is checked after this, then ever more rarely, up to `rarest`. */
  restless: 4000,
  rarest: 60_000,
  /** How long after a navigation a failing check may yet be content that is on its way. */
  grace: 3000,
  /** The same, while the page shows that it is busy. */
  busyGrace: 20_000,
};

/** Checks the page on load, after in-page navigation and when content settles. While it is idle, no timer runs. */
export class Watch {
  readonly #router: FrameRouter;
  readonly #signal: AbortSignal;
  #wrappers: Saved[];
  /** The address that the wrappers and the badge are for. */
  #url? = location.href;
  #timer?: number;
  #isChecking = false;
  /** When the first change that has not been checked came. */
  #changedAt?: number;
  /** When the present run of failing checks began. */
  #failingSince?: number;
  #patience = TIMES.restless;
  #checkedAt = 0;
  #reported?: string;

  constructor(router: FrameRouter, wrappers: Saved[], signal: AbortSignal) {
    this.#router = router;
    this.#wrappers = wrappers;
    this.#signal = signal;
    router.scene.stage.onChange((isContent) => isContent && this.#changed(), signal);
    for (const type of ['load', 'popstate']) window.addEventListener(type, this.#changed, { signal });
    window.addEventListener('pageshow', this.#shown, { signal });
    signal.addEventListener('abort', () => window.clearTimeout(this.#timer));
    this.#changed();
  }

  #checkIn(delay: number): void {
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#run(), delay);
  }

  readonly #changed = (): void => {
    const now = performance.now();
    const hasMoved = location.href !== this.#url;
    if (!hasMoved && !this.#wrappers.length) return;
    if (hasMoved || now - this.#checkedAt > TIMES.rarest) this.#patience = TIMES.restless;
    this.#changedAt ??= now;
    // A clock that ticks each second leaves quiet gaps, and must not cause a check in each.
    const earliest = this.#checkedAt + this.#patience - TIMES.restless;
    this.#checkIn(Math.max(Math.min(now + TIMES.quiet, this.#changedAt + this.#patience), earliest) - now);
  };

  /** A page that Back brings out of the browser's cache has lost its badge, and has heard of no change since. */
  readonly #shown = ({ persisted }: PageTransitionEvent): void => {
    if (persisted) this.#url = undefined;
    this.#changed();
  };

  async #run(): Promise<void> {
    if (this.#isChecking) return this.#checkIn(TIMES.quiet);
    this.#isChecking = true;
    this.#changedAt = undefined;
    // Nobody asked for this check, so its failure is left for the popup's own to explain.
    await this.#check().catch(() => {});
    this.#isChecking = false;
  }

  async #report(reports: Report[]): Promise<void> {
    const text = JSON.stringify(reports);
    this.#patience = text === this.#reported ? Math.min(this.#patience * 1.5, TIMES.rarest) : TIMES.restless;
    if (text !== this.#reported && !this.#signal.aborted) await askBackground('reportHealth', { reports });
    this.#reported = text;
  }

  async #check(): Promise<void> {
    if (location.href !== this.#url) {
      this.#url = location.href;
      this.#failingSince = undefined;
      await this.#report([]);
      const { wrappers, watching } = await askBackground('wrappers', {});
      this.#wrappers = watching ? wrappers : [];
    }
    const reports = [];
    let looksEmpty = false;
    for (const { id, revision, wrapper } of this.#wrappers) {
      const extraction = await this.#router.check(wrapper, false);
      looksEmpty ||= !extraction.records.length;
      reports.push({ id, revision, health: healthOf(wrapper, extraction) });
    }
    const now = performance.now();
    this.#checkedAt = now;
    if (location.href !== this.#url) return this.#changed();
    const fails = looksEmpty || reports.some(({ health }) => attentionCount(health));
    this.#failingSince = fails ? (this.#failingSince ?? now) : undefined;
    const waited = now - (this.#failingSince ?? now);
    if (fails && waited < (isBusy() ? TIMES.busyGrace : TIMES.grace)) return this.#checkIn(TIMES.grace);
    await this.#report(reports);
  }
}
