import { extract } from '../../match/extract.ts';
import type { Page } from '../../page/page.ts';
import { count, quote } from '../../text/phrases.ts';
import {
  allSlots,
  childExtraction,
  childWrapper,
  type Extraction,
  fieldsOf,
  isDelivered,
  type Skipped,
  shortSelector,
  type Wrapper,
} from '../../wrapper/index.ts';

const MOST_SKIPPED = 5;

/** A wrapper keeps quiet about the kinds of row that it skipped when it was learnt, so this is when to tell of them. */
function passedOver(wrapper: Wrapper, page: Page): Skipped[] {
  if (!wrapper.list) return [];
  const signatures = wrapper.list.signatures?.map((signature) => ({ ...signature, texts: undefined }));
  return extract({ ...wrapper, list: { ...wrapper.list, signatures, passed: undefined } }, page).list?.skipped ?? [];
}

function skippedLines(skipped: Skipped[]): string[] {
  if (!skipped.length) return [];
  const more = skipped.length > MOST_SKIPPED ? [`  and ${skipped.length - MOST_SKIPPED} more`] : [];
  const causes = skipped.slice(0, MOST_SKIPPED).map(({ cause }) => `  ${cause}`);
  return [`It skips ${count(skipped.length, 'row')}:`, ...causes, ...more];
}

function previewGroup(
  subject: string,
  wrapper: Wrapper,
  extraction: Extraction,
  skipped = extraction.list?.skipped ?? [],
): string[] {
  const slots = allSlots(wrapper);
  const width = Math.max(...slots.map(({ name }) => name.length));
  const lines = slots.map(({ name, locators, parameter }) => {
    const fields = fieldsOf(extraction, name);
    const given = fields.filter(isDelivered);
    const cause = fields.find((field) => field.cause)?.cause;
    const value = given[0] ? quote([given[0].value].flat().join('; ')) : 'no value';
    const share = fields.length > 1 ? ` (in ${given.length} of ${fields.length})` : '';
    return `  ${name.padEnd(width)}  ${value}${share}  ${locators[0] ? shortSelector(locators[0]) : ''}${parameter ? `, sent as ?${parameter}=` : ''}${cause ? `  Withheld: ${cause}` : ''}`;
  });
  const [locator] = wrapper.list?.locators ?? [];
  const list = locator ? ` at ${shortSelector(locator)}` : '';
  return [`${subject} reads ${count(extraction.records.length, 'record')}${list}:`, ...lines, ...skippedLines(skipped)];
}

/** What a new wrapper reads from its own page, so that the user sees a mistake at once. */
export function preview(wrapper: Wrapper, page: Page): string[] {
  const extraction = extract(wrapper, page);
  const children = (wrapper.children ?? []).flatMap(({ name }) =>
    previewGroup(`Its list ${name}`, childWrapper(wrapper, name), childExtraction(extraction, name)),
  );
  return [...previewGroup('The wrapper', wrapper, extraction, passedOver(wrapper, page)), ...children];
}
