import { childColumn } from '../../export/tables/columns.ts';
import { collapse } from '../../page/page.ts';
import { count } from '../../text/phrases.ts';
import {
  allSlots,
  type Candidate,
  type Choice,
  childExtraction,
  childWrapper,
  type Extraction,
  type Field,
  fieldsOf,
  isDelivered,
  type List,
  type Locator,
  NEXT_SLOT,
  type Skipped,
  type Slot,
  type Status,
  type Wrapper,
} from '../../wrapper/index.ts';
import { childNamesIn, listStatusOf, slotHealthOf } from '../protocol/health.ts';
import { shownValue } from '../ui/value.ts';
import type { Withheld } from '../ui/withheld.tsx';

/** A slot or, with none, a list's records: the wrapper's own, or those of a child list. */
export type Subject = Pick<Choice, 'slot' | 'child'>;

/** As its column is named. */
export const titleOf = ({ slot, child }: Subject): string =>
  child && slot ? childColumn(child, slot) : (child ?? slot ?? 'the records');

/** How one slot fares on a page or, with no `slot`, how a list's records do. */
export interface Diagnosis {
  slot?: Slot;
  /** The child list that it is of. */
  child?: string;
  title: string;
  status: Status;
  needsAttention: boolean;
  /** It is where a stored selector says, even if its values are withheld there one by one. */
  isFound: boolean;
  /** Its first value, or the number of records. */
  value: string;
  /** Of a column: in how many records it has a value, unless that is all of them. Of a list: what it skips. */
  coverage?: string;
  /** What is wrong, in a sentence, where the candidates do not tell. */
  explanation?: string;
  locators: Locator[];
  candidates: Candidate[];
  /** Each text once. */
  withheld: Withheld[];
  skipped: Skipped[];
  /** Whether one decision covers every record. */
  repeats: boolean;
}

const EXPLANATIONS: Partial<Record<Status, string>> = {
  uncertain: 'Nothing is given until you choose what is right.',
  missing: 'Nothing on this page looks like it.',
};

const IN_ITS_PLACE = 'Its place holds a text that is unlike the labelled value.';

/** A page's slot has no field for a text that it turns down. That is a candidate at its stored selector. */
function withheldTexts({ locators }: Slot, fields: Field[]): Withheld[] {
  const texts = fields.flatMap((field) => {
    if (field.isNonValue) return [];
    const [best] = field.status === 'missing' ? field.candidates : [];
    const isInPlace = best && locators.some(({ xpath }) => xpath === best.xpath);
    const { text, path, attribute } = isInPlace ? { ...best, text: collapse(best.raw) } : field;
    return text && path ? { text, path, attribute } : [];
  });
  return [...new Map(texts.map((each) => [each.text, each])).values()];
}

export function diagnoseSlot(wrapper: Wrapper, extraction: Extraction, slot: Slot): Diagnosis {
  const { list, records } = extraction;
  const { status, needsAttention } = slotHealthOf(slot, extraction);
  const fields = fieldsOf(extraction, slot.name);
  const own = list?.slots[slot.name] ?? fields[0];
  const given = fields.filter(isDelivered);
  const withheld = fields.filter(({ cause, status }) => cause && status === 'uncertain');
  const repeats = Boolean(wrapper.list) && slot.scope !== 'page' && slot.name !== NEXT_SLOT;
  const cause = fields.find(({ cause }) => cause)?.cause;
  const tally = repeats && withheld.length ? `Withheld in ${count(withheld.length, 'record')}. ` : '';
  const texts = withheldTexts(slot, fields);
  const usual = texts.length ? IN_ITS_PLACE : needsAttention ? EXPLANATIONS[status] : undefined;
  const isDeclined = fields.length > 0 && fields.every(({ isNonValue }) => isNonValue);
  return {
    slot,
    title: slot.name,
    status,
    needsAttention,
    isFound: own?.status === 'ok' || isDeclined || (status === 'uncertain' && !!cause && !own?.candidates.length),
    value: shownValue(isDeclined ? fields[0]?.raw : given[0]?.value),
    coverage: repeats && given[0] && given.length < records.length ? `${given.length} of ${records.length}` : undefined,
    explanation: cause ? tally + cause : usual,
    locators: slot.locators,
    candidates: own?.candidates ?? [],
    withheld: texts,
    skipped: [],
    repeats,
  };
}

export function diagnoseRecords({ locators }: List, { list, records }: Extraction): Diagnosis {
  const { status = 'missing', candidates = [], skipped = [] } = list ?? {};
  return {
    title: 'Records',
    status: listStatusOf(list),
    needsAttention: listStatusOf(list) !== 'ok',
    isFound: status === 'ok',
    value: isDelivered({ status }) ? count(records.length, 'record') : '',
    coverage: skipped.length ? `${skipped.length} skipped` : undefined,
    explanation: EXPLANATIONS[status],
    locators,
    candidates,
    withheld: [],
    skipped,
    repeats: true,
  };
}

/** A list's records first, then each slot. */
export function diagnose(wrapper: Wrapper, extraction: Extraction): Diagnosis[] {
  const slots = allSlots(wrapper).map((slot) => diagnoseSlot(wrapper, extraction, slot));
  return wrapper.list ? [diagnoseRecords(wrapper.list, extraction), ...slots] : slots;
}

/** Those of the wrapper's own, then those of each child list. */
export function diagnoseAll(wrapper: Wrapper, extraction: Extraction): Diagnosis[] {
  const children = childNamesIn(wrapper, extraction).flatMap((child) =>
    diagnose(childWrapper(wrapper, child), childExtraction(extraction, child)).map((each) => ({
      ...each,
      child,
      title: titleOf({ child, slot: each.slot?.name }),
    })),
  );
  return [...diagnose(wrapper, extraction), ...children];
}

/** The nodes that a slot, or else the records, stand on. */
export function pathsOf(extraction: Extraction, slot?: Slot): string[] {
  if (!slot) return extraction.list?.paths.flat() ?? [];
  const paths = fieldsOf(extraction, slot.name).flatMap((field) =>
    (field.items ?? [field]).flatMap(({ path }) => path ?? []),
  );
  return [...new Set(paths)];
}

export const choiceOf = (slot: string | undefined, { path, attribute }: Candidate): Choice => ({
  slot,
  path,
  attribute,
});

/** Where a slot's first value was read from. */
export function givenChoice(extraction: Extraction, slot: string): Choice | undefined {
  const { path, attribute } = fieldsOf(extraction, slot).find(isDelivered) ?? {};
  return path ? { slot, path, attribute } : undefined;
}

/** Who accepts a list's records has seen them with their columns filled in, and so accepts those too. */
export function withShownColumns(record: Choice, shown: Extraction | undefined): Choice[] {
  const repaired = Object.entries(shown?.list?.slots ?? {}).filter(([, { status }]) => status === 'repaired');
  const columns = repaired.flatMap(
    ([
      slot,
      {
        candidates: [best],
      },
    ]) => (best ? choiceOf(slot, best) : (givenChoice(shown as Extraction, slot) ?? [])),
  );
  return [record, ...columns];
}
