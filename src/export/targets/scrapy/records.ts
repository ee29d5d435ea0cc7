import { ADVERT_BADGE, ADVERT_NAME } from '../../../text/lexicon/adverts.ts';
import { TOTAL } from '../../../text/lexicon/totals.ts';
import {
  HOP,
  type List,
  type Locator,
  printXPath,
  type RecordLocator,
  type Slot,
  stepsOf,
  type Wrapper,
  xpathLiteral,
} from '../../../wrapper/index.ts';
import { filterable, firstMatching, union, xpathsOf } from '../../selectors/xpath.ts';
import type { Job } from '../job.ts';
import { isSparse, listLayouts } from '../layouts.ts';
import { dataRowsOnly, isTable, ROW_NAME } from '../non-data.ts';
import { withHasClass, xpathOf } from './fields.ts';

const COPY = "@aria-hidden = 'true'";
const matches = (xpath: string, { source }: RegExp): string => `re:test(${xpath}, ${xpathLiteral(source)}, 'i')`;
const BADGE = `.//text()[. = 'Sponsored' or not(ancestor::a | parent::td) and ${matches('normalize-space()', ADVERT_BADGE)}]`;
const ADVERT = `(. | *[last() = 1])[contains(@class, 'sponsored') or ${matches('string(@class)', ADVERT_NAME)}] or ${BADGE}`;
const UNDER_SUBHEADING = '(.. | ../..)/preceding-sibling::*[1][self::h2 or self::h3 or self::h4]';
const NO_RECORD = 'count(. | $records) > count($records)';

const MOST_SIGNS = 3;

/** The layouts of the slots that each record has for itself. */
const ownLocators = (slots: Slot[]): Locator[] =>
  slots.flatMap(({ scope, locators }) => (scope ? [] : locators.filter(({ xpath }) => !xpath.includes(HOP))));

/** Hashes of the subheadings that the labelled records stood under. Undefined for a list in groups, which may have any. */
export function subheadingsOf({ list, sketches = [], slots }: Wrapper): number[] | undefined {
  const regions = (list?.signatures ?? []).map(({ region }) => region);
  if (regions.some((region) => !region || region.isGrouped) || slots.some(({ scope }) => scope === 'heading'))
    return undefined;
  const mainHeadings = sketches.map(({ heading }) => heading);
  return regions.flatMap((region) => (region?.heading && !mainHeadings.includes(region.heading) ? region.heading : []));
}

/** What has the records' class and their values, near them. With no class, it is wrapped in something among them. */
function namesakes(locator: RecordLocator, slots: Slot[]): string[] {
  const steps = stepsOf(locator) ?? [];
  const [last, [value]] = [steps.at(-1), ownLocators(slots)];
  if (!last || !value || locator.run) return [];
  const tests = last.tests?.filter(({ kind }) => kind === 'class');
  if (tests?.length)
    return [`$records[1]/../..${printXPath([{ axis: 'descendant', tag: '*', tests }])}[${value.xpath}]`];
  if (last.axis !== 'child' || last.position || last.tag === 'tr') return [];
  const within = printXPath([{ ...last, axis: 'descendant' }]);
  return [`${printXPath(steps.slice(0, -1))}/*[not(self::${last.tag})]${within}[${value.xpath}]`];
}

/** What stands among the records and has two signs of being one: a value, or a class that contains theirs. */
function siblingsAlike(list: List, slots: Slot[]): string[] {
  const locator = list.locators[0] as RecordLocator;
  const { tag, tests = [] } = stepsOf(locator)?.at(-1) ?? {};
  const classes = tests.flatMap((test) =>
    test.kind === 'class' ? `contains(@class, ${xpathLiteral(test.value)})` : [],
  );
  const signs = [...new Set(ownLocators(slots).map(({ xpath }) => xpath))]
    .slice(0, MOST_SIGNS)
    .concat(classes.slice(0, 1));
  if (!classes.length || signs.length < 2 || locator.run) return [];
  const count = signs.map((sign) => `boolean(${sign})`).join(' + ');
  return [`$records/..${printXPath([{ axis: 'child', tag: tag as string }])}[${count} > 1]${dataRowsOnly(list)}`];
}

/** What is left out and reported, by its reason: records unlike any that were labelled, and look-alikes of them. */
export function doubtsAbout(wrapper: Wrapper): Map<string, string> {
  const { slots } = wrapper;
  const list = wrapper.list as List;
  const { allows = [] } = list;
  const subheadings = subheadingsOf(wrapper);
  // With no field that it must have, a record that has none would pass unnoticed.
  const values = slots.every((slot) => slot.scope || slot.optional || isSparse(slot)) ? ownLocators(slots) : [];
  const strays = list.passed?.length
    ? []
    : [...namesakes(list.locators[0] as RecordLocator, slots), ...siblingsAlike(list, slots)];
  const doubts = {
    'a hidden copy or an advert': `$records[${allows.includes('advert') ? COPY : `${COPY} or ${ADVERT}`}]`,
    'a row that may be a total': isTable(list) && !allows.includes('total') && `$records[${matches(ROW_NAME, TOTAL)}]`,
    'a record under a new subheading':
      subheadings && `$records[${UNDER_SUBHEADING}${subheadings.length ? '[not(@known)]' : ''}]`,
    'a record with no values': values.length && `$records[not(${union(values.map(xpathOf))})]`,
    'a look-alike of the records': strays.length && `${filterable(union(strays))}[${NO_RECORD}]`,
  };
  return new Map(Object.entries(doubts).flatMap(([why, xpath]) => (xpath ? [[why, withHasClass(xpath)]] : [])));
}

/** Leaves out the matches that have no value and are dividers: empty, or short where the labelled list had such. */
function withoutDividers({ list, slots }: Wrapper): string {
  const { passed, signatures, locators } = list as List;
  const hadDividers = passed?.length || slots.some(({ scope }) => scope === 'heading');
  const own = ownLocators(slots);
  const isSpan = locators.some(({ run }) => run);
  const telling = hadDividers || isSpan ? own : own.filter(({ attribute }) => attribute);
  const halfLength = Math.round(Math.exp(signatures?.[0]?.length ?? 0) / 2);
  const hasText = hadDividers ? `string-length(normalize-space()) > ${halfLength}` : 'normalize-space()';
  return `[${[hasText, ...new Set(telling.map(xpathOf))].join(' or ')}]`;
}

/** The XPath of a list's records. */
export function recordsOf(job: Job, wrapper: Wrapper): string {
  const all = filterable(union(firstMatching(listLayouts(job, wrapper, (locator) => xpathsOf(locator)))));
  return withHasClass(all + dataRowsOnly(wrapper.list as List) + withoutDividers(wrapper));
}
