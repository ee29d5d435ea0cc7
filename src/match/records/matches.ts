import { mean, spread } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import type { Page } from '../../page/page.ts';
import type { Field, RecordLocator, Wrapper } from '../../wrapper/index.ts';
import { emptyField } from '../fields.ts';
import { fieldReader, type Plan } from './fields.ts';
import { lengthOf, RECORDS_PER_STEP, type Row } from './record.ts';
import { ownPart } from './runs.ts';

interface Match {
  row: Row;
  fields: Record<string, Field>;
  /** It has none of the columns' values. */
  isBlank: boolean;
}

/** How many matches, and what share of the records, are too many to be an advert or a box of links among them. */
const MANY = { least: 2, share: 0.2 };
/** Times as long or as short as a record. */
const ABOUT = 2;

/** The blank matches that are likely records of another build. Headers and dividers are short, and adverts few. */
function strangersAmong(matches: Match[]): Set<Match> {
  const records = matches.filter(({ isBlank }) => !isBlank);
  const usual = mean(spread(records, 20), ({ row }) => lengthOf(row));
  const likely = matches.filter(
    ({ row, isBlank }) => isBlank && lengthOf(row) > usual / ABOUT && lengthOf(row) < usual * ABOUT,
  );
  return new Set(likely.length >= Math.max(MANY.least, MANY.share * records.length) ? likely : []);
}

/** Reads each record by the plans. `shared` holds the fields that are read once from the page. */
export function* readRecords(
  { slots }: Wrapper,
  page: Page,
  { rows, locator }: { rows: Row[]; locator?: RecordLocator },
  plans: Plan[],
  shared: Record<string, Field>,
): Task<Match[]> {
  const readers = new Map(plans.map((plan) => [plan.slot, fieldReader(page, plan, plans, rows)]));
  const hasValues = plans.some(({ locators }) => locators.length);
  const matches: Match[] = [];
  for (const [at, run] of rows.entries()) {
    if (at % RECORDS_PER_STEP === 0) yield;
    const row = ownPart(page, run, plans, locator);
    const entries = slots.map((slot) => [slot.name, readers.get(slot)?.(row) ?? (shared[slot.name] as Field)] as const);
    const isBlank = hasValues && !entries.some(([, field], index) => field?.path && !slots[index]?.scope);
    matches.push({ row, fields: Object.fromEntries(entries), isBlank });
  }
  const strangers = strangersAmong(matches);
  for (const { fields } of strangers) {
    for (const { slot } of plans)
      fields[slot.name] = {
        ...emptyField('uncertain'),
        cause: 'Its record is built unlike the labelled ones. Label one like it.',
      };
  }
  return matches.filter((match) => !match.isBlank || strangers.has(match));
}
