import browser from 'webextension-polyfill';
import { askBackground } from '../protocol/index.ts';
import { frameOfSlot, TOP } from './frames/parts.ts';
import { Pointer } from './frames/pointer.ts';
import type { FrameRouter } from './frames/router.ts';
import { failure, type Message } from './message.ts';
import { Previewer, type Previews } from './previews.ts';
import { createQueue } from './queue.ts';
import type { Work } from './work.ts';

interface State extends Previews {
  work: Work;
  /** Earlier states of the work, for Undo. */
  past: Work[];
  selected?: string;
  /** The slot that the next click is for. */
  aim?: string;
  /** The child list that those two are slots of. */
  child?: string;
  /** What the paging control does, until it is labelled. */
  pagingKind?: 'next' | 'more';
  message?: Message;
  /** `saved` and `orphaned` also leave the page to itself. An update orphans the scripts that are running. */
  mode: 'picking' | 'paused' | 'saved' | 'orphaned';
}

const UNDO_STEPS = 50;

/** What an open panel shows, with its history. Changes run one at a time, in order, and each is kept and previewed. */
export class PanelState {
  readonly router: FrameRouter;
  readonly pointer: Pointer;
  state: State;
  onChange = (): void => {};
  /** Told when actions start to wait or run, and when the last has ended. */
  onBusy = (_isBusy: boolean): void => {};
  readonly #previewer: Previewer;
  readonly #inTurn = createQueue();
  #waiting = 0;
  #isOver = false;

  constructor(router: FrameRouter, work: Work, isPaused = false) {
    this.router = router;
    this.pointer = new Pointer(router);
    this.#previewer = new Previewer(router);
    this.state = { work, past: [], previews: new Map(), mode: isPaused ? 'paused' : 'picking' };
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  /** An orphaned panel can neither save nor keep its work, so it takes no more. */
  noticeUpdate(): void {
    if (browser.runtime?.id || this.#isOver) return;
    this.#isOver = true;
    this.set({ mode: 'orphaned' });
  }

  protected run(action: () => unknown): Promise<void> {
    this.onBusy(++this.#waiting > 0);
    return this.#inTurn(async () => {
      this.noticeUpdate();
      try {
        if (!this.#isOver) await action();
      } catch (error) {
        this.set({ message: failure(error) });
      }
      this.onBusy(--this.#waiting > 0);
    });
  }

  #keep(isOpen = true): Promise<void> {
    const { work, mode } = this.state;
    return askBackground('keepDraft', { draft: work.isChanged ? { work, isOpen, isPaused: mode === 'paused' } : null });
  }

  async #preview(): Promise<void> {
    this.set(await this.#previewer.show(this.state.work, this.state.selected, this.state.child));
  }

  protected async commit(work: Work, change: Partial<State> = {}): Promise<void> {
    const past = [...this.state.past.slice(-UNDO_STEPS), this.state.work];
    this.state = { ...this.state, work: { ...work, isChanged: true }, past, message: undefined, ...change };
    await this.router.highlight([]);
    await this.#show();
  }

  /** Adds to the last change, so that one Undo takes back both. */
  protected async amend(work: Work): Promise<void> {
    this.set({ work });
    await this.#keep();
  }

  /** What the user sees has been kept already, unless they are told otherwise. */
  async #show(): Promise<void> {
    try {
      await this.#keep();
    } finally {
      await this.#preview();
    }
  }

  /** Reads the page again. */
  refresh = (): Promise<void> =>
    this.run(() => {
      this.router.forgetFrames();
      return this.state.mode === 'saved' || this.#preview();
    });

  frameOf(slot?: string): string {
    const { work, previews } = this.state;
    const offering = slot === undefined && [...previews].find(([, { offer }]) => offer)?.[0];
    return offering || (work.wrapper ? frameOfSlot(work.wrapper, slot) : TOP);
  }

  select = (selected: string | undefined, child?: string): Promise<void> =>
    this.run(() => {
      this.set({ selected, child, aim: undefined });
      return this.#preview();
    });

  /** In its turn, so that a click made before it is not taken for this slot, and one made after it is. */
  aimAt = (aim: string, child?: string, pagingKind?: State['pagingKind']): Promise<void> =>
    this.run(() => this.set({ aim, child, pagingKind, mode: 'picking', message: undefined }));

  undo = (): Promise<void> =>
    this.run(async () => {
      const { past } = this.state;
      const work = past.at(-1);
      if (!work) return;
      this.state = { ...this.state, work, past: past.slice(0, -1), message: undefined, aim: undefined };
      await this.#show();
    });

  /** Puts other work in place of this, which Undo brings back. */
  replace = (work: Work): Promise<void> =>
    this.run(async () => {
      this.set({
        work,
        past: [...this.state.past, this.state.work],
        message: undefined,
        aim: undefined,
        mode: 'picking',
      });
      await this.#show();
    });

  setMode = (mode: 'picking' | 'paused'): Promise<void> =>
    this.run(async () => {
      this.set({ mode, message: undefined });
      await this.#show();
    });

  /** Starts afresh from what has been saved, and leaves the page to itself. */
  protected async showSaved(work: Work, message: Message): Promise<void> {
    this.state = { ...this.state, work, past: [], aim: undefined };
    await this.#previewer.clear();
    await this.#keep();
    this.set({ mode: 'saved', message });
  }

  /** Unsaved work is kept, and is there when the panel next opens. */
  async end(): Promise<void> {
    await this.run(() => this.#keep(false));
    this.#isOver = true;
    await this.#previewer.clear();
  }
}
