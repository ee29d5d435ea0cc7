import { mapInSteps, type Task } from '../../../common/task.ts';
import { suggestRecords } from '../../../learn/suggest-records.ts';
import { extractInSteps } from '../../../match/extract.ts';
import { contains, type Page, type PageNode, type Target } from '../../../page/page.ts';
import { absolutePath } from '../../../page/path.ts';
import { locate } from '../../../selectors/locate.ts';
import { type Extraction, fieldsOf, type Locator, NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { nodeAt, seenAt } from '../frames/paths.ts';
import { type Draft, type Picked, slotsOf } from './draft.ts';
import { isFact } from './facts.ts';

/** A draft, with what it extracts from one page. */
export interface Evaluation {
  page: Page;
  draft: Draft;
  extraction?: Extraction;
  /** The nodes of each record: the list's, or those on offer. */
  records: PageNode[][];
  /** By slot. */
  values: Map<string, Target[]>;
}

const PATHS_PER_STEP = 200;

export function pickedOf(page: Page, { node, attribute }: Target): Picked {
  const xpath = absolutePath(page, node);
  return { xpath, attribute, seen: seenAt(page, xpath) as string };
}

function* offeredRecords(page: Page, { repeats, labels, excluded }: Draft): Task<PageNode[][]> {
  if (repeats !== undefined) return [];
  const unwanted = excluded.flatMap(({ xpath }) => nodeAt(page, xpath) ?? []);
  // A heading may have been clicked before anything in the list.
  for (const { xpath, attribute, slot, many } of labels) {
    const node = slot !== NEXT_SLOT && !many && nodeAt(page, xpath);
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
  const nodesAt = (paths: string[]): PageNode[] => paths.flatMap((path) => nodeAt(page, path) ?? []);
  const records = yield* extraction?.list
    ? mapInSteps(extraction.list.paths, PATHS_PER_STEP, nodesAt)
    : offeredRecords(page, draft);
  const values = new Map<string, Target[]>();
  for (const { name } of slotsOf(draft)) values.set(name, yield* findValues(page, extraction, name));
  return { page, draft, extraction, records, values };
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
  if (!draft.repeats || slot.scope === 'page') return locate(page, locator);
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
