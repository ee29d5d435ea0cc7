import { SUM_NAMES } from '../../text/lexicon/totals.ts';
import type { List } from '../../wrapper/index.ts';

/** A row's first cell with text, unless that is a link, which makes it a thing and no total. */
export const ROW_NAME = 'normalize-space(*[normalize-space()][1][not(.//a)])';

const LETTERS = [...new Set(SUM_NAMES.match(/\p{Ll}/gu))].join('');
const bare = (xpath: string): string => `translate(${xpath}, '${LETTERS.toUpperCase()} :', '${LETTERS}')`;
const IS_NAMED_SUM = `contains('|${SUM_NAMES.replaceAll(' ', '')}|', concat('|', ${bare(ROW_NAME)}, '|'))`;
const ENDS_IN_FIGURE = "*[normalize-space()][last()][translate(., '0123456789', '') != .]";

/** Table rows that are built like records and are none, by the engine's names for them. */
const NON_DATA = {
  header:
    "normalize-space() and translate(., '0123456789', '') = . and not(.//text()[normalize-space()][ancestor::a or not(ancestor::b | ancestor::strong | ancestor::th)])",
  note: 'count(*) = 1 and *[@colspan > 1]',
  footer: 'parent::tfoot',
  total: `${IS_NAMED_SUM} and ${ENDS_IN_FIGURE} and preceding-sibling::*[2] and not(following-sibling::*[6])`,
};
const REPEATED_HEADER = 'normalize-space() = normalize-space(ancestor::table[1]/thead/tr)';

/** CSS cannot ask whether a row is all bold, or what all of a cell's text is. An unclosed `thead` holds records too. */
const NON_DATA_IN_CSS = {
  header: 'thead > :first-child, thead > :has(> th)',
  note: ':has(> [colspan]:only-child)',
  footer: 'tfoot > *',
};

export const isTable = ({ signatures = [], locators }: List): boolean =>
  signatures.some(({ tag }) => tag === 'tr') || locators.some(({ steps }) => steps?.at(-1)?.tag === 'tr');

const unwanted = ({ allows = [] }: List, tests: Record<string, string>): string[] =>
  Object.entries(tests).flatMap(([kind, test]) => (allows.some((each) => each === kind) ? [] : test));

/** The predicates that leave out a table's header rows, notes and totals, as the engine does. None for other lists. */
export const dataRowsOnly = (list: List): string =>
  isTable(list) ? [...unwanted(list, NON_DATA), REPEATED_HEADER].map((test) => `[not(${test})]`).join('') : '';

export const dataRowsOnlyInCss = (list: List): string =>
  isTable(list)
    ? unwanted(list, NON_DATA_IN_CSS)
        .map((test) => `:not(${test})`)
        .join('')
    : '';
