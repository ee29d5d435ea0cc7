import { count, quote } from '../../text/phrases.ts';
import {
  allSlots,
  childExtraction,
  childWrapper,
  type Extraction,
  fieldsOf,
  isDelivered,
  type Wrapper,
} from '../../wrapper/index.ts';

function previewGroup(subject: string, wrapper: Wrapper, extraction: Extraction): string[] {
  const slots = allSlots(wrapper);
  const width = Math.max(...slots.map(({ name }) => name.length));
  const lines = slots.map(({ name, locators, parameter }) => {
    const fields = fieldsOf(extraction, name);
    const given = fields.filter(isDelivered);
    const cause = fields.find((field) => field.cause)?.cause;
    const value = given[0] ? quote([given[0].value].flat().join('; ')) : 'no value';
    const share = fields.length > 1 ? ` (in ${given.length} of ${fields.length})` : '';
    return `  ${name.padEnd(width)}  ${value}${share}  ${locators[0]?.xpath}${parameter ? `, sent as ?${parameter}=` : ''}${cause ? `  Withheld: ${cause}` : ''}`;
  });
  const list = wrapper.list ? ` at ${wrapper.list.locators[0]?.xpath}` : '';
  const skipped = extraction.list?.skipped?.map(({ cause }) => `  Skipped: ${cause}`) ?? [];
  return [`${subject} reads ${count(extraction.records.length, 'record')}${list}:`, ...lines, ...skipped];
}

/** What a new wrapper reads from its own page, so that the user sees a mistake at once. */
export function preview(wrapper: Wrapper, extraction: Extraction): string[] {
  const children = (wrapper.children ?? []).flatMap(({ name }) =>
    previewGroup(`Its list ${name}`, childWrapper(wrapper, name), childExtraction(extraction, name)),
  );
  return [...previewGroup('The wrapper', wrapper, extraction), ...children];
}
