import { mapInSteps, type Task } from '../../../common/task.ts';
import { headingSlots } from '../../../learn/records/heading-marks.ts';
import { suggestRecords } from '../../../learn/suggest-records.ts';
import { extractInSteps } from '../../../match/extract.ts';
import { contains, type Page, type PageNode, type Target } from '../../../page/page.ts';
import { absolutePath } from '../../../page/path.ts';
import { locate } from '../../../selectors/locate.ts';
import { pageFor } from '../../../sources/embedded.ts';
import type { Source } from '../../../wrapper/index.ts';
import {
  childExtraction,
  type Extraction,
  fieldsOf,
  type ListResult,
  type Locator,
  NEXT_SLOT,
  readsJson,
  type Skipped,
  type Slot,
} from '../../../wrapper/index.ts';
import { nodeAt, seenAt } from '../frames/paths.ts';
import { type Draft, groupIn, type Picked, slotsOf } from './draft.ts';
import { isFact } from './facts.ts';
import { passedOver } from './passed.ts';
import { focusedOn, mainSourceOf } from './sources.ts';

/** A draft, with what it extracts from one page. */
export interface Evaluation {
  page: Page;
  draft: Draft;
  extraction?: Extraction;
  /** The nodes of each record: the list's, or those on offer. */
  records: PageNode[][];
  /** By slot. */
  values: Map<string, Target[]>;
  /** What the list skips on the page that it is being labelled on, which its extraction does not report. */
  passed: Skipped[];
  /** By name. */
  children: Map<string, Evaluation>;
  /** When it is of only one source, a page's elements or its JSON: the document, and the draft with all its labels. */
  whole?: { page: Page; draft: Draft };
}

const PATHS_PER_STEP = 200;

export function pickedOf(page: Page, { node, attribute }: Target): Picked {
  const xpath = absolutePath(page, node);
  return { xpath, attribute, seen: seenAt(page, xpath) as string };
}

function* offeredRecords(page: Page, { repeats, labels, excluded }: Draft): Task<PageNode[][]> {
  if (repeats !== undefined) return [];
  const unwanted = excluded.flatMap(({ xpath }) => nodeAt(page, xpath) ?? []);
  const marks = labels.map((label) => ({ ...label, node: nodeAt(page, label.xpath) as PageNode }));
  const headings = yield* headingSlots(
    page,
    marks.filter(({ slot }) => slot !== NEXT_SLOT),
  );
  // A heading may have been clicked before anything in the list.
  for (const { xpath, attribute, slot, many } of labels) {
    const node = slot !== NEXT_SLOT && !many && !headings.includes(slot) && nodeAt(page, xpath);
    const records = node ? yield* suggestRecords(page, { node, attribute }) : [];
    if (!node || records.length < 2) continue;
    // A captioned row beside values from elsewhere is one more fact about the same thing.
    const home = records.find((record) => isIn(record, node)) ?? [];
    const isAlone = labels.every((label) => isIn(home, nodeAt(page, label.xpath) as PageNode));
    if (!isAlone && isFact(page, home, { node, attribute })) continue;
    return records.filter((record) => !unwanted.some((node) => isIn(record, node)));
  }
  return [];
}

/** The nodes that a slot's values are read from, each once. */
function* findValues(page: Page, extraction: Extraction | undefined, slot: string): Task<Target[]> {
  const fields = fieldsOf(extraction, slot).flatMap((field) => field.items ?? field);
  const attributes = new Map(fields.map(({ path, attribute }) => [path, attribute]));
  const found = yield* mapInSteps([...attributes], PATHS_PER_STEP, ([path, attribute]) => {
    const node = path && nodeAt(page, path);
    return node ? [{ node, attribute }] : [];
  });
  return found.flat();
}

export function* evaluate(page: Page, draft: Draft): Task<Evaluation> {
  const extraction = draft.wrapper && (yield* extractInSteps(draft.wrapper, page));
  return yield* inSource({ page, draft, extraction }, page.kind === 'json' ? 'json' : mainSourceOf(draft));
}

export const wholeOf = (evaluation: Pick<Evaluation, 'page' | 'draft' | 'whole'>) => evaluation.whole ?? evaluation;

/** An evaluation of the same draft and extraction, in which the nodes and the labels are those of one source. */
export function* inSource(
  given: Evaluation | Pick<Evaluation, 'page' | 'draft' | 'extraction'>,
  source: Source,
): Task<Evaluation> {
  const { page, draft } = wholeOf(given);
  const read = yield* pageFor(page, source);
  if (read === given.page && 'records' in given) return given;
  const isPlain = read === page && !(draft.wrapper && readsJson(draft.wrapper));
  if (isPlain) return yield* evaluationOf(page, draft, given.extraction);
  return { ...(yield* evaluationOf(read, focusedOn(draft, source), given.extraction)), whole: { page, draft } };
}

/** An evaluation with a draft that has the same wrapper in place of its own. */
export function withSameWrapper(evaluation: Evaluation, draft: Draft): Evaluation {
  const children = [...evaluation.children].map(
    ([name, child]) => [name, { ...child, draft: groupIn(draft, name) as Draft }] as const,
  );
  return { ...evaluation, draft, children: new Map(children) };
}

function* evaluationOf(page: Page, draft: Draft, extraction: Extraction | undefined): Task<Evaluation> {
  const nodesAt = (paths: string[]): PageNode[] => paths.flatMap((path) => nodeAt(page, path) ?? []);
  const found = yield* extraction?.list
    ? mapInSteps(extraction.list.paths, PATHS_PER_STEP, nodesAt)
    : offeredRecords(page, draft);
  const records = found.filter(({ length }) => length);
  const values = new Map<string, Target[]>();
  for (const { name } of slotsOf(draft)) values.set(name, yield* findValues(page, extraction, name));
  const children = new Map<string, Evaluation>();
  for (const [name, group] of draft.children ?? [])
    children.set(name, yield* evaluationOf(page, group, extraction && childExtraction(extraction, name)));
  const passed =
    draft.labels.length && extraction?.list?.status === 'ok' ? yield* passedOver(page, draft, records) : [];
  return { page, draft, extraction, records, values, passed, children };
}

export const isIn = (record: PageNode[], node: PageNode): boolean => record.some((outer) => contains(outer, node));
export const recordOf = ({ records }: Evaluation, node: PageNode): number =>
  records.findIndex((record) => isIn(record, node));

export const valuesOf = ({ values }: Evaluation, slot: string): Target[] => values.get(slot) ?? [];

/** Where a slot stands on this page: where it was labelled, else where it is found. */
export function placeOf(evaluation: Evaluation, slot: string): Target | undefined {
  const label = evaluation.draft.labels.find((label) => label.slot === slot);
  const node = label && nodeAt(evaluation.page, label.xpath);
  return node ? { node, attribute: label.attribute } : valuesOf(evaluation, slot)[0];
}

function locateIn({ page, draft, records }: Evaluation, slot: Slot, locator: Locator): Target[] {
  if (!draft.repeats || slot.scope) return locate(page, locator);
  return records.flatMap((record) => locate(page, locator, record[0]).filter(({ node }) => isIn(record, node)));
}

/** The slot's selector for this page's layout, or else its newest. */
export function locatorHere(evaluation: Evaluation, slot: Slot): Locator {
  const [newest, ...older] = slot.locators as [Locator];
  return (older.length && slot.locators.find((locator) => locateIn(evaluation, slot, locator).length)) || newest;
}

/** What an XPath would select as this slot's selector. */
export function matchesOf(evaluation: Evaluation, slot: Slot, xpath: string): Target[] {
  const known = slot.locators.find((locator) => locator.xpath === xpath);
  return locateIn(evaluation, slot, known ?? { xpath, attribute: locatorHere(evaluation, slot).attribute });
}

/** The extraction as the panel shows it, with what its lists pass over among what they skip. */
export function shownExtraction({ extraction, passed, children }: Evaluation): Extraction | undefined {
  const withPassed = (list: ListResult, more: Skipped[] = []): ListResult => {
    const reported = new Set(list.skipped?.map(({ path }) => path));
    return { ...list, skipped: [...(list.skipped ?? []), ...more.filter(({ path }) => !reported.has(path))] };
  };
  const lists = Object.entries(extraction?.children ?? {}).map(([name, list]) => [
    name,
    withPassed(list, children.get(name)?.passed),
  ]);
  return (
    extraction && {
      ...extraction,
      list: extraction.list && withPassed(extraction.list, passed),
      children: Object.fromEntries(lists),
    }
  );
}
