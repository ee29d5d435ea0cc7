import browser from 'webextension-polyfill';
import { type Extraction, InputError, NEXT_SLOT, type Paging, type Wrapper } from '../../model/index.ts';
import { type Edit, slotOf, slotsOf } from '../protocol/draft.ts';
import { askBackground, matchesUrl } from '../protocol/index.ts';
import type { Import, Preview } from '../protocol/to-solver.ts';
import type { Ask, Desk } from './frames/desk.ts';
import { frameOfSlot, merge, TOP, unreachable } from './frames/parts.ts';
import { Pointer } from './frames/pointer.ts';
import { closedFrame, counted, failure, type Message, savedAs } from './message.ts';
import { suggestPattern } from './pattern.ts';
import { markScripted } from './scripted.ts';
import { draftIn, finished, type Work, withDraft, withPagingKind, withRenamed, workOn } from './work.ts';

interface State {
  work: Work;
  /** Earlier states of the work, for Undo. */
  past: Work[];
  /** By frame. */
  previews: Map<string, Preview>;
  extraction?: Extraction;
  selected?: string;
  /** The slot that the next click is for. */
  aim?: string;
  /** What the paging control does, until it is labelled. */
  pagingKind?: 'next' | 'more';
  message?: Message;
  /** `saved` and `orphaned` also leave the page to itself. An update orphans the scripts that are running. */
  mode: 'picking' | 'paused' | 'saved' | 'orphaned';
}

const UNDO_STEPS = 50;

/** One opening of the panel: its state, and what the user can do to it. Actions run one at a time, in order. */
export class Session {
  readonly desk: Desk;
  readonly pointer: Pointer;
  state: State;
  onChange = (): void => {};
  /** Told when actions start to wait or run, and when the last has ended. */
  onBusy = (_isBusy: boolean): void => {};
  #turn: Promise<void> = Promise.resolve();
  #outlined = new Set<Ask>();
  #isOver = false;

  constructor(desk: Desk, work: Work, isPaused = false) {
    this.desk = desk;
    this.pointer = new Pointer(desk);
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

  #run(action: () => unknown): Promise<void> {
    this.onBusy(true);
    const turn: Promise<void> = this.#turn
      .then(async () => {
        this.noticeUpdate();
        if (!this.#isOver) await action();
      })
      .catch((error) => this.set({ message: failure(error) }))
      .then(() => this.onBusy(this.#turn !== turn));
    this.#turn = turn;
    return turn;
  }

  #keep(isOpen = true): Promise<void> {
    const { work, mode } = this.state;
    return askBackground('keepDraft', { draft: work.isChanged ? { work, isOpen, isPaused: mode === 'paused' } : null });
  }

  async #preview(): Promise<void> {
    const { work, selected } = this.state;
    const previews = new Map<string, Preview>();
    const extractions: Extraction[] = [];
    const outlined = new Set<Ask>();
    for (const [frame, draft] of work.drafts) {
      const ask = draft.wrapper && (await this.desk.reach(frame));
      const preview = await ask?.('preview', { draft, selected });
      if (ask) outlined.add(ask);
      if (preview) previews.set(frame, preview);
      if (draft.wrapper) extractions.push(preview?.extraction ?? unreachable(draft.wrapper, frame));
    }
    await this.#clearOutlines(outlined);
    this.set({ previews, extraction: merge(extractions) });
  }

  async #clearOutlines(kept = new Set<Ask>()): Promise<void> {
    const stale = [...this.#outlined].filter((ask) => !kept.has(ask));
    this.#outlined = kept;
    await Promise.allSettled(stale.map((ask) => ask('preview', {})));
  }

  async #commit(work: Work, change: Partial<State> = {}): Promise<void> {
    const past = [...this.state.past.slice(-UNDO_STEPS), this.state.work];
    this.state = { ...this.state, work: { ...work, isChanged: true }, past, message: undefined, ...change };
    await this.desk.highlight([]);
    await this.#show();
  }

  /** What the user sees has been kept already, unless they are told otherwise. */
  async #show(): Promise<void> {
    try {
      await this.#keep();
    } finally {
      await this.#preview();
    }
  }

  async #edit(edit: Edit, frame: string): Promise<void> {
    let { work } = this.state;
    const draft = draftIn(work, frame);
    const taken = slotsOf(work).map(({ name }) => name);
    const outcome = await (await this.desk.mustReach(frame))('edit', { draft, edit, taken });
    const selected = outcome.selected ?? this.state.selected;
    if (edit.kind === 'rename') work = withRenamed(work, edit.slot, edit.name);
    work = withDraft(work, frame, outcome.draft);
    if (this.state.aim === NEXT_SLOT) work = withPagingKind(work, this.state.pagingKind ?? work.wrapper?.paging?.kind);
    const undo = { label: 'Undo', run: () => this.undo() };
    const message: Message | undefined = outcome.notice
      ? { tone: 'info', text: outcome.notice, action: undo }
      : undefined;
    await this.#commit(work, { selected, message, aim: undefined, pagingKind: undefined });
  }

  /** Reads the page again. */
  refresh = (): Promise<void> =>
    this.#run(() => {
      this.desk.forgetFrames();
      return this.state.mode === 'saved' || this.#preview();
    });

  frameOf(slot?: string): string {
    const { work, previews } = this.state;
    const offering = slot === undefined && [...previews].find(([, { offered }]) => offered)?.[0];
    return offering || (work.wrapper ? frameOfSlot(work.wrapper, slot) : TOP);
  }

  edit = (edit: Edit, frame?: string): Promise<void> =>
    this.#run(() => this.#edit(edit, frame ?? this.frameOf('slot' in edit ? edit.slot : undefined)));

  /** Labels what the cursor is on now, however long the earlier clicks take. */
  pick = (): Promise<void> => {
    const taking = this.pointer.take(slotOf(this.state.work, this.state.aim)?.locators[0]?.attribute);
    return this.#run(async () => {
      const taken = await taking;
      if (!taken) throw new InputError('There is nothing to label there. To use the page, pause first.');
      if ('closedFrame' in taken) return this.set({ message: closedFrame(taken.closedFrame) });
      const { picked, frameUrl } = taken;
      const { work, aim } = this.state;
      const known = frameUrl && work.drafts.find(([frame]) => matchesUrl([frame], frameUrl))?.[0];
      const frame = frameUrl ? (known ?? suggestPattern(frameUrl)) : TOP;
      if (aim && (slotOf(work, aim) ? this.frameOf(aim) !== frame : !draftIn(work, frame).wrapper)) {
        throw new InputError('That is in another frame. Click in the frame that holds the slot, or the list.');
      }
      await this.#edit({ kind: 'click', picked, slot: aim }, frame);
    });
  };

  adopt = (from: Import): Promise<void> =>
    this.#run(async () => {
      const { work } = this.state;
      const taken = slotsOf(work).map(({ name }) => name);
      const { draft, notes, selected } = await this.desk.top('adopt', { draft: draftIn(work, TOP), from, taken });
      const adopted = withDraft(work, TOP, draft);
      const kind = work.wrapper?.paging?.kind ?? draft.wrapper?.paging?.kind;
      const text = `The wrapper now has ${counted(adopted.wrapper?.slots.length ?? 0, 'slot')}.`;
      const message: Message = { tone: notes?.length ? 'warn' : 'good', text, notes };
      await this.#commit(withPagingKind(adopted, kind), { selected, message });
    });

  refuse(text: string): void {
    this.set({ message: { tone: 'bad', text } });
  }

  select = (selected: string | undefined): Promise<void> =>
    this.#run(() => {
      this.set({ selected, aim: undefined });
      return this.#preview();
    });

  describe = (change: Partial<Pick<Work, 'name' | 'patterns'>>): Promise<void> =>
    this.#run(() => this.#commit({ ...this.state.work, ...change }));

  async choosePaging(kind: Paging['kind'] | undefined): Promise<void> {
    const isLabelled = !!slotOf(this.state.work, NEXT_SLOT);
    if (kind === 'next' || kind === 'more') {
      if (!isLabelled) return this.set({ aim: NEXT_SLOT, pagingKind: kind, mode: 'picking', message: undefined });
    } else if (isLabelled) await this.edit({ kind: 'remove', slot: NEXT_SLOT });
    return this.#run(() => this.#commit(withPagingKind(this.state.work, kind), { aim: undefined }));
  }

  undo = (): Promise<void> =>
    this.#run(async () => {
      const { past } = this.state;
      const work = past.at(-1);
      if (!work) return;
      this.state = { ...this.state, work, past: past.slice(0, -1), message: undefined, aim: undefined };
      await this.#show();
    });

  /** Puts other work in place of this, which Undo brings back. */
  replace = (work: Work): Promise<void> =>
    this.#run(async () => {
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
    this.#run(async () => {
      this.set({ mode, message: undefined });
      await this.#show();
    });

  /** Does nothing if an edit has been refused since the user saw the message `seen`. */
  save = (seen?: Message): Promise<void> =>
    this.#run(async () => {
      const { work, previews, message: shown } = this.state;
      if (shown?.tone === 'bad' && shown !== seen) return;
      const wrapper = await markScripted(finished(work) as Wrapper, this.desk.scene.stage);
      const note = work.base ? 'Edited in the panel' : 'Labelled';
      const { saved, notice } = await askBackground('save', { wrapper, base: work.base, note });
      const frame = this.frameOf();
      const takeAll = (): void => {
        void this.replace({ ...work, base: workOn(saved).base });
        void this.edit({ kind: 'list', repeats: true }, frame);
      };
      const offered = previews.get(frame)?.offered ?? 0;
      const message: Message = notice ? { tone: 'warn', text: notice } : savedAs(saved.wrapper.name, offered, takeAll);
      this.state = { ...this.state, work: workOn(saved), past: [], aim: undefined };
      await this.#clearOutlines();
      await this.#keep();
      this.set({ mode: 'saved', message });
    });

  /** Unsaved work is kept, and is there when the panel next opens. */
  async end(): Promise<void> {
    await this.#run(() => this.#keep(false));
    this.#isOver = true;
    await this.#clearOutlines();
  }
}
