import { type Choice, type Extraction, type Slot, type Wrapper, withSlot } from '../../../wrapper/index.ts';
import { askBackground, askPage, type Entry } from '../../protocol/index.ts';
import { withPage } from '../../protocol/suggest-patterns.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { handOver, type Tab } from './tab.ts';

/** What the user can do to one wrapper on one tab. The popup may close at any moment, so each change is saved at once. */
export function actionsFor(tab: Tab, entry: Entry, run: Run, reload: () => Promise<void>) {
  const { id, revision, wrapper } = entry;
  const saved = { id, revision, wrapper };

  const change = (note: string, compute: () => Wrapper | Promise<Wrapper>) =>
    run(async (): Promise<Outcome> => {
      const { notice } = await askBackground('save', { wrapper: await compute(), base: { id, revision }, note });
      await reload();
      return notice ? { tone: 'warn', text: notice } : { tone: 'good', text: `${note}.` };
    });
  const accepted = (choices?: Choice[]) => askPage(tab.id, 'accept', { wrapper, choices });
  const subjectOf = ({ slot }: Choice): string => slot ?? 'the records';

  return {
    run,
    change,
    accept: (choice: Choice) => change(`Repaired ${subjectOf(choice)}`, () => accepted([choice])),
    acceptClear: (names: string[]) => change(`Repaired ${names.join(', ').slice(0, 500)}`, () => accepted()),
    reject: (choice: Choice) =>
      change(`Rejected a candidate for ${subjectOf(choice)}`, () =>
        askPage(tab.id, 'reject', { wrapper, choices: [choice] }),
      ),
    makeOptional: (slot: Slot) =>
      change(`Made ${slot.name} optional`, () => withSlot(wrapper, { ...slot, optional: true })),
    addThisPage: () =>
      change('Added this page to its patterns', () => ({
        ...wrapper,
        patterns: withPage(wrapper.patterns, tab.url ?? ''),
      })),
    undo: () =>
      run(async () => {
        await askBackground('undo', { id, revision });
        await reload();
        return 'Undone.';
      }),
    pickByHand: (slot?: string) => run(() => handOver(tab, 'pickByHand', { saved, slot })),
    edit: () => run(() => handOver(tab, 'openPanel', { saved })),
    /** What the page would give if this were accepted. Nothing is saved. */
    preview: async (choice: Choice): Promise<Extraction> =>
      askPage(tab.id, 'check', { wrapper: await accepted([choice]) }),
    /** What the stored selectors give, with no repair. */
    unrepaired: (): Promise<Extraction> => askPage(tab.id, 'check', { wrapper: { ...wrapper, strategy: 'strict' } }),
    highlight: (paths: string[], frame?: string) => askPage(tab.id, 'highlight', { paths, frame }),
  };
}

export type Actions = ReturnType<typeof actionsFor>;
