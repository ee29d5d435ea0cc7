import type { List } from '../../wrapper/index.ts';

/** Table rows that are built like records and are none, by the engine's names for them. */
const NON_DATA = {
  header:
    "normalize-space() and translate(., '0123456789', '') = . and not(.//text()[normalize-space()][ancestor::a or not(ancestor::b | ancestor::strong | ancestor::th)])",
  note: 'count(*) = 1 and *[@colspan > 1]',
  footer: 'parent::tfoot',
};
const REPEATED_HEADER = 'normalize-space() = normalize-space(../../thead/tr)';

/** The predicates that leave out a table's header rows, notes and totals, as the engine does. None for other lists. */
export function dataRowsOnly({ allows = [], signatures = [], locators }: List): string {
  const isTable =
    signatures.some(({ tag }) => tag === 'tr') || locators.some(({ steps }) => steps?.at(-1)?.tag === 'tr');
  const tests = Object.entries(NON_DATA).flatMap(([kind, test]) => (allows.some((each) => each === kind) ? [] : test));
  return isTable ? [...tests, REPEATED_HEADER].map((test) => `[not(${test})]`).join('') : '';
}
