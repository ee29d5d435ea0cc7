import { InputError } from '../../common/errors.ts';
import { count } from '../../text/phrases.ts';
import { NEXT_SLOT, type Paging, type Slot, type Wrapper } from '../../wrapper/index.ts';
import { askBackground, matchesUrl, readPatterns } from '../protocol/index.ts';
import { suggestPatterns } from '../protocol/suggest-patterns.ts';
import { groupIn, namesIn, slotOf } from './draft/draft.ts';
import type { Edit } from './draft/edit.ts';
import type { Import } from './frames/messages.ts';
import { TOP } from './frames/parts.ts';
import type { SuggestionPreview } from './frames/suggesting.ts';
import { closedFrame, type Message, savedAs } from './message.ts';
import { PanelState } from './panel-state.ts';
import { markScripted } from './scripted.ts';
import { draftIn, finished, withDraft, withLaterPages, withPagingKind, withRenamed, workOn } from './work.ts';

/** One opening of the panel: what the user can do to the wrapper in it. */
export class Session extends PanelState {
  async #edit(edit: Edit, frame: string): Promise<void> {
    let { work } = this.state;
    const [draft, taken] = [draftIn(work, frame), namesIn(work)];
    const outcome = await (await this.router.mustReach(frame))('edit', { draft, edit, taken });
    const { selected, child } = outcome.selected ? outcome : this.state;
    if (edit.kind === 'rename' && !edit.child) work = withRenamed(work, edit.slot, edit.name);
    work = withDraft(work, frame, outcome.draft);
    if (this.state.aim === NEXT_SLOT) work = withPagingKind(work, this.state.pagingKind ?? work.wrapper?.paging?.kind);
    const undo = { label: 'Undo', run: () => this.undo() };
    const message: Message | undefined = outcome.notice
      ? { tone: 'info', text: outcome.notice, action: undo }
      : undefined;
    const isPaging = this.state.aim === NEXT_SLOT;
    await this.commit(work, { selected, child, message, aim: undefined, pagingKind: undefined });
    if (isPaging) await this.amend(withLaterPages(this.state.work, this.state.previews.get(TOP)?.nextAddress));
  }

  edit = (edit: Edit, frame?: string): Promise<void> =>
    this.run(() => this.#edit(edit, frame ?? this.frameOf(edit.child ?? ('slot' in edit ? edit.slot : undefined))));

  #aimedAt(): Slot | undefined {
    const { work, aim, child } = this.state;
    return slotOf(groupIn(draftIn(work, this.frameOf(child ?? aim)), child) ?? {}, aim);
  }

  /** Labels what the cursor is on now, however long the earlier clicks take. */
  pick = (): Promise<void> => {
    const taking = this.pointer.take(this.#aimedAt()?.locators[0]?.attribute);
    return this.run(async () => {
      const taken = await taking;
      if (!taken) throw new InputError('There is nothing to label there. To use the page, pause first.');
      if ('closedFrame' in taken) return this.set({ message: closedFrame(taken.closedFrame) });
      const { picked, frameUrl } = taken;
      const { work, aim, child } = this.state;
      const known = frameUrl && work.drafts.find(([frame]) => matchesUrl([frame], frameUrl))?.[0];
      const frame = frameUrl ? (known ?? suggestPatterns(frameUrl)[0]) : TOP;
      if (aim && (this.#aimedAt() ? this.frameOf(child ?? aim) !== frame : !draftIn(work, frame).wrapper)) {
        throw new InputError('That is in another frame. Click in the frame that holds the slot, or the list.');
      }
      // The click was made while a save waited its turn.
      if (this.state.mode === 'saved') this.set({ mode: 'picking' });
      await this.#edit({ kind: 'click', picked, slot: aim, child: aim && child }, frame);
    });
  };

  adopt = (from: Import): Promise<void> =>
    this.run(async () => {
      const { work } = this.state;
      const taken = namesIn(work);
      const { draft, notes, selected } = await this.router.top('adopt', { draft: draftIn(work, TOP), from, taken });
      const adopted = withDraft(work, TOP, draft);
      const kind = work.wrapper?.paging?.kind ?? draft.wrapper?.paging?.kind;
      const text = `The wrapper now has ${count(adopted.wrapper?.slots.length ?? 0, 'slot')}.`;
      const message: Message = { tone: notes?.length ? 'warn' : 'good', text, notes };
      await this.commit(withPagingKind(adopted, kind), { selected, child: undefined, message });
    });

  /** Makes a suggestion the work, unless a click has begun other work meanwhile. */
  take = ({ draft, nextAddress }: SuggestionPreview): Promise<void> =>
    this.run(() => {
      const { work } = this.state;
      return work.wrapper || this.commit(withLaterPages(withDraft(work, TOP, draft), nextAddress));
    });

  setName = (name: string): Promise<void> =>
    this.run(() => {
      if (!name) throw new InputError('A name cannot be blank.');
      return this.commit({ ...this.state.work, name: name.slice(0, 200) });
    });

  setPatterns = (text: string): Promise<void> =>
    this.run(() => this.commit({ ...this.state.work, patterns: readPatterns(text) }));

  async choosePaging(kind: Paging['kind'] | undefined): Promise<void> {
    const isLabelled = !!slotOf(this.state.work, NEXT_SLOT);
    if (kind === 'next' || kind === 'more') {
      if (!isLabelled) return this.aimAt(NEXT_SLOT, undefined, kind);
    } else if (isLabelled) await this.edit({ kind: 'remove', slot: NEXT_SLOT });
    return this.run(() => this.commit(withPagingKind(this.state.work, kind), { aim: undefined }));
  }

  /** Does nothing if an edit has been refused since the user saw the message `seen`. */
  save = (seen?: Message): Promise<void> =>
    this.run(async () => {
      const { work, previews, message: shown } = this.state;
      if (shown?.tone === 'bad' && shown !== seen) return;
      const wrapper = await markScripted(finished(work) as Wrapper, this.router.scene.stage);
      const note = work.base ? 'Edited in the panel' : 'Labelled';
      const { saved, notice } = await askBackground('save', { wrapper, base: work.base, note });
      const frame = this.frameOf();
      const takeAll = (): void => {
        void this.replace({ ...work, base: workOn(saved).base });
        void this.edit({ kind: 'list', repeats: true }, frame);
      };
      const offered = previews.get(frame)?.offered ?? 0;
      const message: Message = notice ? { tone: 'warn', text: notice } : savedAs(saved.wrapper.name, offered, takeAll);
      await this.showSaved(workOn(saved), message);
    });
}
