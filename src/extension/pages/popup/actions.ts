import { type Choice, type Extraction, type Slot, withSlot } from '../../../wrapper/index.ts';
import { withShownColumns } from '../../labelling/diagnosis.ts';
import { askPage, type Entry, type Saved, withPage } from '../../protocol/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { type Rewrite, saveEdit, undoEdit } from '../shared/edits.ts';
import { handOver, type Tab } from './tab.ts';

/** Checks the tab again. False if a later change has overtaken this, and will tell its own outcome. */
type Reload = () => Promise<boolean>;

const subjectOf = ({ slot }: Choice): string => slot ?? 'the records';

/** What the user can do to one wrapper on one tab. The popup may close at any moment, so each change is saved at once. */
export function actionsFor(tab: Tab, { id, revision, wrapper }: Entry, run: Run, reload: Reload) {
  const saved: Saved = { id, revision, wrapper };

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
      askPage(tab.id, verdict, { wrapper, choices });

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
    /** The value is given no more from now on, whether or not the user goes on to pick the right one. */
    markWrong: (choice: Choice) =>
      run(async () => {
        const edited = await saveEdit(saved, `Marked a value of ${choice.slot} as wrong`, deciding('reject', [choice]));
        await handOver(tab, 'pickByHand', { saved: edited.saved, slot: choice.slot });
      }),
    makeOptional: (slot: Slot) =>
      change(`Made ${slot.name} optional`, (now) => withSlot(now, { ...slot, optional: true })),
    addThisPage: () =>
      change('Added this page to its pages', (now) => ({ ...now, patterns: withPage(now.patterns, tab.url ?? '') })),
    undo: () =>
      run(async () => {
        await undoEdit(saved);
        await reload();
        return 'Undone.';
      }),
    pickByHand: (slot?: string) => run(() => handOver(tab, 'pickByHand', { saved, slot })),
    edit: () => run(() => handOver(tab, 'openPanel', { saved })),
    /** What the page would give if this were accepted. Nothing is saved. */
    preview: async (choice: Choice): Promise<Extraction> =>
      askPage(tab.id, 'check', { wrapper: await deciding('accept', [choice])(wrapper) }),
    /** What the stored selectors give, with no repair. */
    unrepaired: (): Promise<Extraction> => askPage(tab.id, 'check', { wrapper: { ...wrapper, strategy: 'strict' } }),
    highlight: (paths: string[], frame?: string) => askPage(tab.id, 'highlight', { paths, frame }),
  };
}

export type Actions = ReturnType<typeof actionsFor>;
