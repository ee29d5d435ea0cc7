import { count, quote } from '../../../text/phrases.ts';
import {
  type Choice,
  childExtraction,
  childWrapper,
  type Extraction,
  type Slot,
  type Wrapper,
  withChild,
  withSlot,
} from '../../../wrapper/index.ts';
import { titleOf, withShownColumns } from '../../labelling/diagnosis.ts';
import { askPage, type Entry, type Saved, withPage } from '../../protocol/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { type Rewrite, saveEdit, undoEdit } from '../shared/edits.ts';
import { handOver, type Tab } from './tab.ts';

/** Checks the tab again. False if a later change has overtaken this, and will tell its own outcome. */
type Reload = () => Promise<boolean>;

/** What the user can do to the wrapper's own slots or, with `child`, to that list's. */
function groupActions(tab: Tab, { id, revision, wrapper }: Entry, run: Run, reload: Reload, child?: string) {
  const saved: Saved = { id, revision, wrapper };
  const subjectOf = ({ slot }: Pick<Choice, 'slot'>): string => titleOf({ child, slot });

  const change = (note: string, rewrite: Rewrite) =>
    run(async (): Promise<Outcome | undefined> => {
      const { notice } = await saveEdit(saved, note, rewrite);
      const isLatest = await reload();
      if (notice) return { tone: 'warn', text: notice };
      return isLatest ? { tone: 'good', text: `${note}.` } : undefined;
    });
  const deciding =
    (verdict: 'accept' | 'reject', choices: Choice[]): Rewrite =>
    (wrapper) =>
      askPage(tab.id, verdict, { wrapper, choices: choices.map((choice) => ({ ...choice, child })) });
  const changeSlot = (note: string, slot: Slot) =>
    change(note, (now) => (child ? withChild(now, withSlot(childWrapper(now, child), slot)) : withSlot(now, slot)));
  async function check(wrapper: Wrapper): Promise<Extraction> {
    const extraction = await askPage(tab.id, 'check', { wrapper });
    return child ? childExtraction(extraction, child) : extraction;
  }

  return {
    run,
    change,
    /** For a list's records, `shown` is what they were shown with. */
    accept: (choice: Choice, shown?: Promise<Extraction | undefined>) =>
      change(`Repaired ${subjectOf(choice)}`, async (now) =>
        deciding('accept', withShownColumns(choice, await shown))(now),
      ),
    acceptClear: (names: string[]) =>
      change(`Repaired ${names.join(', ').slice(0, 500)}`, (wrapper) => askPage(tab.id, 'accept', { wrapper })),
    reject: (choice: Choice) => change(`Rejected a candidate for ${subjectOf(choice)}`, deciding('reject', [choice])),
    acceptSkipped: (path: string) => change(`Took a skipped row into ${subjectOf({})}`, deciding('accept', [{ path }])),
    leaveOut: (paths: string[]) =>
      change(
        `Left ${count(paths.length, 'row')} out of ${subjectOf({})}`,
        deciding(
          'reject',
          paths.map((path) => ({ path })),
        ),
      ),
    acceptWithheld: (choice: Choice) => change(`Added a value of ${subjectOf(choice)}`, deciding('accept', [choice])),
    addNonValue: (slot: Slot, text: string) =>
      changeSlot(`Let ${quote(text)} mean that ${subjectOf({ slot: slot.name })} has no value`, {
        ...slot,
        nonValues: [...(slot.nonValues ?? []), text],
      }),
    /** The value is given no more from now on, whether or not the user goes on to pick the right one. */
    markWrong: (choice: Choice) =>
      run(async () => {
        const edited = await saveEdit(
          saved,
          `Marked a value of ${subjectOf(choice)} as wrong`,
          deciding('reject', [choice]),
        );
        await handOver(tab, 'pickByHand', { saved: edited.saved, child, slot: choice.slot });
      }),
    makeOptional: (slot: Slot) =>
      changeSlot(`Made ${subjectOf({ slot: slot.name })} optional`, { ...slot, optional: true }),
    addThisPage: () =>
      change('Added this page to its pages', (now) => ({ ...now, patterns: withPage(now.patterns, tab.url ?? '') })),
    undo: () =>
      run(async () => {
        await undoEdit(saved);
        await reload();
        return 'Undone.';
      }),
    pickByHand: (slot?: string) => run(() => handOver(tab, 'pickByHand', { saved, child, slot })),
    edit: () => run(() => handOver(tab, 'openPanel', { saved })),
    /** What the page would give if this were accepted. Nothing is saved. */
    preview: async (choice: Choice): Promise<Extraction> => check(await deciding('accept', [choice])(wrapper)),
    /** What the stored selectors give, with no repair. */
    unrepaired: (): Promise<Extraction> => check({ ...wrapper, strategy: 'strict' }),
    highlight: (paths: string[], frame?: string) => askPage(tab.id, 'highlight', { paths, frame }),
  };
}

/** What the user can do to one wrapper on one tab. The popup may close at any moment, so each change is saved at once. */
export const actionsFor = (tab: Tab, entry: Entry, run: Run, reload: Reload) => ({
  ...groupActions(tab, entry, run, reload),
  within: (child: string | undefined) => groupActions(tab, entry, run, reload, child),
});

export type GroupActions = ReturnType<typeof groupActions>;
export type Actions = ReturnType<typeof actionsFor>;
