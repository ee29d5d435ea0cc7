import { InputError } from '../../../common/errors.ts';
import { steadyClasses } from '../../../page/builds.ts';
import { leafBefore } from '../../../page/leaves.ts';
import { ancestorsOf, isElement, type Page, type PageNode, textOf } from '../../../page/page.ts';
import { Trait } from '../../../page/traits.ts';
import { LIMITS } from '../../../wrapper/index.ts';
import { addSlot, type Outcome, widen } from './click.ts';
import { type Click, type Draft, draftOf, slotOf, type Twin } from './draft.ts';
import type { Evaluation } from './evaluation.ts';
import { couldBeOneRecord, labelsIn, type OfferChoice, recordsOnOffer } from './offer.ts';
import { asList, asSingle, placed } from './placing.ts';
import { setMany } from './redefine.ts';

// Answers to an offer of records that repeat beside the wrapper's other values.

const MOST_WORDS = 3;

/** Not generated, and no hook for a script. */
const isPlain = (name: string): boolean => /^[a-z]+(?:[-_]+[a-z]+)*$/.test(name) && !/(?:^|[-_])js[-_]/.test(name);

const wordsIn = (text = ''): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

function freeName(base: string, taken: string[]): string {
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}_${count}`;
  return name;
}

/** By the heading over a list, or by the class of what holds it. In a record, a heading is one of that record's values. */
function listName(page: Page, first: PageNode, isInRecord: boolean): string {
  const leaf = isInRecord ? undefined : leafBefore(page, first);
  const heading =
    leaf && (leaf.traits & (Trait.heading | Trait.mainHeading)) === Trait.heading ? [textOf(page, leaf)] : [];
  const holders = [...ancestorsOf(first).slice(0, 2), first].filter(isElement);
  const names = [...heading, ...holders.map((node) => steadyClasses(page, node).find(isPlain))].map(wordsIn);
  return names.find(({ length }) => length && length <= MOST_WORDS)?.join('_') ?? 'items';
}

const numbered = (evaluation: Evaluation, labels: Click[]): Click[] =>
  labels.reduce<Click[]>(
    (done, label) => [...done, label.scope === 'heading' ? label : placed(evaluation, done, label, true)],
    [],
  );

/** Moves the slots that are labelled in some records into a new child list. */
function nest(evaluation: Evaluation, records: PageNode[][], taken: string[], twin?: Twin): Outcome {
  const { draft } = evaluation;
  const { children = [] } = draft;
  if (children.length >= LIMITS.childLists) throw new InputError(`A wrapper holds at most ${LIMITS.childLists} lists.`);
  const moved = labelsIn(evaluation, records);
  // A name had its number only to differ from one of the parent's.
  const names = new Map<string, string>();
  for (const { slot } of moved)
    if (!names.has(slot)) names.set(slot, freeName(slot.replace(/(?<!^value)_\d$/, ''), [...names.values()]));
  const labels = [...moved, ...(twin ? [{ ...twin.picked, slot: twin.slot }] : [])].map((label) => ({
    ...label,
    slot: names.get(label.slot) as string,
  }));
  const isMainList = records === evaluation.records;
  const child: Draft = {
    ...draftOf(),
    repeats: true,
    labels: numbered({ ...evaluation, records }, labels),
    excluded: isMainList ? draft.excluded : [],
    settings: draft.settings.flatMap(([slot, set]) => (names.has(slot) ? [[names.get(slot) as string, set]] : [])),
  };
  const name = freeName(
    listName(evaluation.page, records[0]?.[0] as PageNode, Boolean(draft.repeats) && !isMainList),
    [...taken, ...children.map(([name]) => name)].filter((each) => !names.has(each)),
  );
  const rest: Draft = {
    ...draft,
    labels: draft.labels.filter(({ slot }) => !names.has(slot)),
    settings: draft.settings.filter(([slot]) => !names.has(slot)),
    children: [...children, [name, child]],
  };
  return { draft: isMainList ? asUndecided(rest) : rest, selected: name };
}

/** The page is one record again, and what repeats in it is still offered. */
const asUndecided = (draft: Draft): Draft => ({ ...asSingle(draft), repeats: undefined });

function asChildList(evaluation: Evaluation, taken: string[], twin: Twin | undefined, records: PageNode[][]): Outcome {
  // A page with two lists side by side is one record that holds both.
  const isBesideList =
    twin && couldBeOneRecord(evaluation.draft) && labelsIn(evaluation, records).some(({ scope }) => scope);
  const { draft } = isBesideList ? nest(evaluation, evaluation.records, taken) : evaluation;
  return nest({ ...evaluation, draft }, records, taken, twin);
}

function asManyValues(evaluation: Evaluation, twin: Twin | undefined, records: PageNode[][]): Outcome {
  const name = twin?.slot ?? labelsIn(evaluation, records)[0]?.slot;
  const slot = slotOf(evaluation.draft, name);
  if (!slot) return { draft: evaluation.draft };
  const start = twin ? evaluation : { ...evaluation, draft: asUndecided(evaluation.draft) };
  const { draft } = setMany(start, { ...slot, scope: twin && slot.scope }, true);
  const label = draft.labels.find((each) => each.slot === name) as Click;
  const labels = twin ? [...draft.labels, { ...label, ...twin.picked }] : draft.labels;
  return { draft: { ...draft, labels }, selected: name };
}

export function answerOffer(offered: Evaluation, choice: OfferChoice, taken: string[]): Outcome {
  const [{ twin, ...draft }, records] = [offered.draft, recordsOnOffer(offered)];
  const evaluation = { ...offered, draft };
  if (choice === 'list') return asChildList(evaluation, taken, twin, records);
  if (choice === 'many') return asManyValues(evaluation, twin, records);
  if (choice === 'slot') return twin ? addSlot(evaluation, twin.picked, taken) : { draft };
  const listed = { ...evaluation, records, draft: asList({ ...evaluation, records }) };
  return twin ? widen(listed, twin.picked, twin.slot) : { draft: listed.draft };
}
