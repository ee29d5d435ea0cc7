import { textKind } from '../../../match/evidence/appearance.ts';
import { blockCountOf } from '../../../match/evidence/keys.ts';
import { isPriceSlot } from '../../../match/evidence/prices.ts';
import { collapse } from '../../../page/page.ts';
import { UNREAD } from '../../../page/shown-text.ts';
import { isCellStep } from '../../../selectors/locate-in-record.ts';
import { FORMATS } from '../../../text/formats.ts';
import { isBlockType } from '../../../values/clean.ts';
import { PATTERNS } from '../../../values/cleaned.ts';
import { backgroundIn } from '../../../values/image.ts';
import { BACKGROUND_ATTRIBUTES, LINK_ATTRIBUTES } from '../../../values/patterns.ts';
import {
  describeRule,
  type Example,
  isCounted,
  type Locator,
  type Rule,
  type Slot,
  sourceOf,
  stepsOf,
} from '../../../wrapper/index.ts';
import type { Job } from '../job.ts';
import { escapePattern, pythonPattern } from '../patterns.ts';
import { conversionOf } from './conversions.ts';
import { Code } from './python.ts';

const STYLES = {
  heading: 'self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6',
  bold: "self::b or self::strong or self::th or contains(@style, 'font-weight')",
  link: 'self::a',
};
const FORMATS_WITH_DIGITS = ['price', 'date', 'number'];

const matching = (pattern: string): Code => new Code('matching', [pattern]);
const where = (xpath: string, otherwise: string): Code => new Code('where', [xpath, otherwise]);

function stepOfRule(job: Job, rule: Rule): Code {
  switch (rule.kind) {
    case 'length':
      return matching(`^.{${rule.min},${rule.max}}$`);
    case 'prefix':
      return matching(`^${escapePattern(rule.text)}`);
    case 'suffix':
      return matching(`${escapePattern(rule.text)}$`);
    case 'format':
      return matching(FORMATS[rule.format]);
    case 'pattern':
      return matching(pythonPattern(job, rule.pattern));
    case 'formatting':
      return where(
        `(ancestor-or-self::* | .//*)[${STYLES[rule.style]}]`,
        `fails the rule that it ${describeRule(rule)}`,
      );
    case 'similarity':
      return new Code('similar', [rule.text, rule.least]);
  }
}

/** A suggested rule is only evidence. What is left of it is that a price, a date, a number or a code has a digit. */
function ruleSteps(job: Job, slot: Slot): Code[] {
  const isCode = sourceOf(slot) !== 'json' && slot.examples.every(({ value }) => textKind(value) === 'code');
  const hasDigits =
    !slot.clean?.type &&
    !addressReader(slot) &&
    !isPriceSlot(slot) &&
    slot.rules.some((rule) =>
      rule.kind === 'format'
        ? FORMATS_WITH_DIGITS.includes(rule.format)
        : rule.kind === 'pattern' && !rule.pinned && isCode,
    );
  return [
    ...slot.rules.filter(({ pinned }) => pinned).map((rule) => stepOfRule(job, rule)),
    ...(hasDigits ? [new Code('has_digit')] : []),
  ];
}

/** `counted` must find as many nodes as it did for one of the examples. */
function countSteps(counted: string, counts: (number | undefined)[]): Code[] {
  const isSame = [...new Set(counts)].map((count) => `count(${counted}) = ${count}`).join(' or ');
  return counts.length && counts.every(Boolean)
    ? [where(isSame, 'is known only by its place among others that have changed')]
    : [];
}

/** A table's column must still be under its header, or else one of as many. A caption with a colon is the cell's own. */
function columnSteps({ examples, locators, scope }: Slot): Code[] {
  const newest = locators[0] as Locator;
  const [first] = stepsOf(newest) ?? [];
  if (scope || locators.length > 1 || !isCellStep(first)) return [];
  const { caption, captionInside } = (examples[0] as Example).signature;
  const column = newest.column === undefined ? first?.position : newest.column + 1;
  if (caption && !captionInside && !caption.endsWith(':')) return [new Code('under', [column, caption])];
  const widths = newest.column === undefined ? examples.map(({ signature }) => signature.rowCells) : [];
  return countSteps('ancestor-or-self::td[1]/../*', widths);
}

/** A page's value that is counted among its siblings has no other records to be compared with, as a list's has. */
function siblingSteps({ examples, locators, many, scope }: Slot): Code[] {
  const steps = stepsOf(locators[0] as Locator) ?? [];
  // A first place may be meant, as of a lead paragraph.
  const level = steps.findLastIndex((step) => isCounted(step) && step.position !== 1);
  if (level < 0 || many || scope === 'heading' || locators.length > 1) return [];
  const tags = steps.slice(level).flatMap(({ tag }) => (tag === '#text' ? [] : tag));
  // The count was kept for the outermost element that holds just the value.
  const counts = examples.map(({ signature }) =>
    tags.every((tag, at) => tag === signature.tags[at]) ? signature.likeSiblings : undefined,
  );
  return countSteps(`${'../'.repeat(tags.length)}${tags[0]}[normalize-space()][not(@hidden)]`, counts);
}

/** A value that is known by its place among a page's scripts or attributes needs as many of them as there were. */
const blockSteps = ({ examples }: Slot): Code[] =>
  countSteps(
    'ancestor-or-self::v[last() - 1]/v',
    examples.map(({ keys }) => keys && blockCountOf(keys)),
  );

/** Where a record has several prices of its own, none is a rival of another. */
function priceStep(slot: Slot, slots: Slot[]): Code {
  const isOnlyPrice = slots.every((other) => other === slot || !isPriceSlot(other));
  const sign = isOnlyPrice && PATTERNS.money.exec(slot.examples[0]?.value ?? '')?.[0];
  const alone = slot.examples.every(({ signature }) => signature.lineShare === 1 && !signature.caption);
  return new Code('price', [sign || ''], { alone: alone || undefined });
}

/** The step that makes an address of an attribute, if it holds one. */
function addressReader({ part, clean, examples, locators }: Slot): string | false {
  const { attribute = '' } = locators[0] as Locator;
  if (part) return false;
  if (attribute === 'style')
    return !clean?.pattern && examples.some(({ value }) => backgroundIn(value)) && 'background';
  if (attribute === 'src' && examples.some(({ path }) => /\/img\b[^/]*$/.test(path))) return 'picture';
  if (attribute.endsWith('srcset')) return 'largest_source';
  return [...LINK_ATTRIBUTES, ...BACKGROUND_ATTRIBUTES].includes(attribute) && 'link';
}

function typeSteps(slot: Slot, isAddress: boolean): Code[] {
  const type = slot.clean?.type;
  if (!type || isBlockType(type)) return [];
  if (type === 'number' && sourceOf(slot) === 'json') return [new Code('json_number', [conversionOf(slot, type)])];
  return type !== 'url' ? [conversionOf(slot, type)] : isAddress ? [] : [new Code('written_address')];
}

/** What a slot's text goes through, in the engine's order. `slots` are all those of its record. */
export function stepsFor(job: Job, slot: Slot, slots: Slot[]): Code[] {
  const { part, clean, examples, nonValues, literals } = slot;
  const newest = slot.locators[0] as Locator;
  const isElement =
    sourceOf(slot) !== 'json' &&
    slot.locators.every(({ attribute, xpath }) => !attribute && !/(text\(\)|\/@)[^/]*$/.test(xpath));
  const isShown = isElement && !examples.some(({ signature }) => signature.traits & UNREAD);
  const isMail = examples.some(({ value }) => value.includes('@'));
  const address = addressReader(slot);
  const checks = [...(isShown && isPriceSlot(slot) ? [priceStep(slot, slots)] : []), ...ruleSteps(job, slot)];
  return [
    ...columnSteps(slot),
    ...siblingSteps(slot),
    ...blockSteps(slot),
    ...(isShown ? [new Code('plain')] : []),
    ...(!isShown && (isMail || !address) ? [new Code('intact')] : []),
    ...(part ? [new Code('part', [], { ...part, whole: newest.whole })] : []),
    ...(nonValues?.length ? [new Code('non_values', nonValues)] : []),
    ...checks.map((check) => (literals?.length ? new Code('or_as_written', [literals, check]) : check)),
    ...(address ? [new Code(address)] : []),
    ...(clean?.caption ? [new Code('without', [collapse(clean.caption)])] : []),
    ...(clean?.pattern ? [new Code('cut', [pythonPattern(job, clean.pattern)])] : []),
    ...typeSteps(slot, Boolean(address)),
  ];
}
