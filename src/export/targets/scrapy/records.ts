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
import { dataRowsOnly } from '../non-data.ts';
import { withHasClass, xpathOf } from './fields.ts';

const COPY = "@aria-hidden = 'true'";
const ADVERT = "has-class('ad') or contains(@class, 'sponsored') or .//text() = 'Sponsored'";
const UNDER_SUBHEADING = '(.. | ../..)/preceding-sibling::*[1][self::h2 or self::h3 or self::h4]';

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

/** What makes a match of the record selector doubtful, where no labelled record was so. */
function doubtsAbout(wrapper: Wrapper): string[] {
  const { list, slots } = wrapper;
  const { allows = [] } = list as List;
  const subheadings = subheadingsOf(wrapper);
  // With no field that it must have, a record that has none would pass unnoticed.
  const values = slots.every((slot) => slot.scope || slot.optional || isSparse(slot)) ? ownLocators(slots) : [];
  return [
    COPY,
    ...(allows.includes('advert') ? [] : [ADVERT]),
    ...(subheadings ? [UNDER_SUBHEADING + (subheadings.length ? '[not(@known)]' : '')] : []),
    ...(values.length ? [`not(${union(values.map(xpathOf))})`] : []),
  ];
}

/** What has the records' class and their values, near them, though the selector does not reach it. */
function namesakes(matches: string, locator: RecordLocator, slots: Slot[]): string[] {
  const tests = stepsOf(locator)
    ?.at(-1)
    ?.tests?.filter(({ kind }) => kind === 'class');
  const [value] = ownLocators(slots);
  if (!tests?.length || !value || locator.run) return [];
  return [`(${matches})[1]/../..${printXPath([{ axis: 'descendant', tag: '*', tests }])}[${value.xpath}]`];
}

/** What stands among the records and has two signs of being one: a value, or a class that contains theirs. */
function siblingsAlike(matches: string, list: List, slots: Slot[]): string[] {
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
  return [`${matches}/..${printXPath([{ axis: 'child', tag: tag as string }])}[${count} > 1]${dataRowsOnly(list)}`];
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

/** The XPaths of a list's `records`, and of all that looks `alike`. */
export function recordsOf(job: Job, wrapper: Wrapper): { matches: string; records: string; alike: string } {
  const list = wrapper.list as List;
  const all = filterable(union(firstMatching(listLayouts(job, wrapper, (locator) => xpathsOf(locator)))));
  const matches = withHasClass(all + dataRowsOnly(list) + withoutDividers(wrapper));
  const strays = list.passed?.length
    ? []
    : [...namesakes(all, list.locators[0] as RecordLocator, wrapper.slots), ...siblingsAlike(all, list, wrapper.slots)];
  return {
    matches,
    records: `${matches}[not(${doubtsAbout(wrapper).join(' or ')})]`,
    alike: withHasClass(union([matches, ...strays])),
  };
}
