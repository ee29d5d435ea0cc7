import { cached } from '../common/memo.ts';
import { isCutOff } from '../page/cut-off.ts';
import { withinPage } from '../page/derived.ts';
import { jsonOf } from '../page/json.ts';
import { attributeOf, collapse, type Page, type Target, textOf } from '../page/page.ts';
import { LOST } from '../text/lost.ts';
import { matchPattern } from '../text/regex.ts';
import type { Clean, Slot } from '../wrapper/index.ts';
import { absoluteAddress, addressOf, isLink } from './address.ts';
import { type Piece, piecesOf } from './block.ts';
import { asHtml } from './block-html.ts';
import { asMarkdown, asParagraphs } from './block-text.ts';
import { type Cleaned, PATTERNS, withheld } from './cleaned.ts';
import { type ColumnTexts, type Context, columnOf } from './context.ts';
import { readCurrency } from './currency.ts';
import { readDate } from './date.ts';
import { backgroundAddress, backgroundIn } from './image.ts';
import { knownLocale } from './locale.ts';
import { readNumber } from './number.ts';
import { BACKGROUND_ATTRIBUTES } from './patterns.ts';

type CleanedSlot = Pick<Slot, 'clean' | 'part'> & { examples?: readonly { value: string }[] };

/** A longer text is prose, which is worth having though an address in it is masked. */
const LONGEST_MASKED = 80;

const LOSS = 'has lost characters, since the page is not in the encoding that it was read in';

const BLOCK_WRITERS = { paragraphs: asParagraphs, markdown: asMarkdown, html: asHtml };

/** Whether a type keeps the structure of a block, and reads nothing from its text. */
export const isBlockType = (type: Clean['type']): type is keyof typeof BLOCK_WRITERS =>
  type !== undefined && type in BLOCK_WRITERS;

const standardLocale = withinPage((_, tag: string) => knownLocale(tag) ?? '');

/** The language that the page declares around a node. */
function languageAt(page: Page, { node }: Target): string | undefined {
  for (let at: typeof node | null = node; at; at = at.parent) {
    const tag = attributeOf(at, 'lang') ?? attributeOf(at, 'xml:lang');
    if (tag !== undefined) return standardLocale(page, tag);
  }
  return undefined;
}

/** Whether the digits run on into a raised element, as cents or a footnote do: `19<sup>99</sup>` reads "1999". */
function hasRaisedDigits(page: Page, text: string, { node, attribute }: Target): boolean {
  if (attribute) return false;
  const digits = PATTERNS.number.exec(text)?.[0] ?? '';
  return page.nodes.slice(node.id + 1, node.end).some(({ tag, textStart, textEnd }) => {
    const joint = page.text.slice(textStart - 1, textEnd);
    const [end] = (tag === 'sup' ? /^\d{2,}/ : /^\d{3}(?!\d)/).exec(joint) ?? [];
    return textStart > node.textStart && end !== undefined && digits.endsWith(end);
  });
}

/** What is left of a text once its caption is dropped and its pattern applied. */
function trimmed({ caption, pattern }: Clean, text: string): Cleaned<string> {
  let rest = text;
  if (caption) {
    const start = collapse(caption);
    if (rest.startsWith(start)) rest = rest.slice(start.length).trim();
    else if (PATTERNS.caption.test(rest)) return withheld(rest, `has another caption than “${start}”`);
    if (!rest) return withheld(text, 'is a caption with no value');
  }
  if (!pattern) return { value: rest };
  const match = matchPattern(pattern, rest);
  return match
    ? { value: (match[1] ?? match[0] ?? '').trim() }
    : withheld(rest, `does not match the pattern ${pattern}`);
}

/**
 * A slot's texts on one page, for `cleanValue` to settle each by the others: `1.250` by `980,50`, and `03/04/2026` by
 * `25/12/2026`. `texts` is called only if one of them needs that. They are collapsed and cut to the slot's part.
 */
export function columnFor({ clean = {} }: CleanedSlot, texts: () => readonly string[]): ColumnTexts {
  return columnOf(() =>
    texts()
      .map((text) => trimmed(clean, text))
      .flatMap((rest) => ('value' in rest ? rest.value : [])),
  );
}

const examplesOf = cached(
  (slot: CleanedSlot): ColumnTexts => columnFor(slot, () => slot.examples?.map(({ value }) => value) ?? []),
);

/** `rest` is the text without its caption. An attribute, or part of a text, has no structure. */
function blockOf(page: Page, { part }: CleanedSlot, text: string, rest: string, { node, attribute }: Target): Piece[] {
  const caption = text.slice(0, text.length - rest.length);
  const isWhole = !part && !attribute && textOf(page, node).startsWith(caption);
  return isWhole ? piecesOf(page, node, caption.length) : [rest];
}

const jsonNumber = (text: string): Cleaned =>
  Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER
    ? { value: Number(text) }
    : withheld(text, 'has more digits than a number keeps');

function toType(page: Page, slot: CleanedSlot, text: string, target: Target, column?: ColumnTexts): Cleaned {
  const { type, locale } = slot.clean ?? {};
  if (!type || isBlockType(type)) return { value: text };
  if (type === 'url') {
    const isAddress = isLink(target) || isBackground(slot, target);
    if (!isAddress && !PATTERNS.address.test(text)) return withheld(text, 'is not an address');
    const value = absoluteAddress(page, target.node, isAddress ? text : text.replace(/^www\./, 'https://$&'));
    return value ? { value } : withheld(text, page.url ? 'is not an address' : 'needs the address of its page');
  }
  // A JSON number has a point in any language.
  if (type === 'number' && page.kind === 'json' && jsonOf(target.node).type === 'number') return jsonNumber(text);
  if (type === 'number' && hasRaisedDigits(page, text, target))
    return withheld(text, 'ends in digits set apart, as cents or a footnote are');
  const context: Context = {
    locale: locale && standardLocale(page, locale),
    column,
    language: locale ? undefined : languageAt(page, target),
    examples: examplesOf(slot),
    isAttribute: Boolean(target.attribute),
  };
  return { number: readNumber, currency: readCurrency, date: readDate }[type](text, context);
}

/** Whether a number has lost only what stood around it in a labelled example too, such as its `€`. */
function hasLostOnlyItsSign(slot: CleanedSlot, text: string): boolean {
  const frameOf = (sum: string): string => sum.replace(/\d(?:[\d., ]*\d)?/g, '0').replace(/[^ -~]/g, LOST);
  return (
    slot.clean?.type === 'number' &&
    examplesOf(slot)
      .texts()
      .some((example) => frameOf(example) === frameOf(text))
  );
}

/** Whether the slot reads a background image. With a part or a pattern, it reads the style's text instead. */
function isBackground({ part, clean, examples = [] }: CleanedSlot, { node, attribute = '' }: Target): boolean {
  if (part || clean?.pattern) return false;
  if (attribute !== 'style') return BACKGROUND_ATTRIBUTES.includes(attribute) && Boolean(backgroundAddress(node));
  return Boolean(backgroundAddress(node)) || examples.some(({ value }) => backgroundIn(value));
}

/** A slot's value from its text, which is collapsed and cut to the slot's part. `column` comes from `columnFor`. */
export function cleanValue(page: Page, slot: CleanedSlot, text: string, target: Target, column?: ColumnTexts): Cleaned {
  if (!target.attribute && isCutOff(page, target.node))
    return withheld(text, 'runs into the end of a page that is cut off');
  const hasBackground = isBackground(slot, target);
  const address = hasBackground
    ? backgroundAddress(target.node)
    : isLink(target) && !slot.part
      ? addressOf(page, target)
      : undefined;
  if (hasBackground && !address) return withheld(text, 'has no background image');
  const whole = address === undefined ? text : (address && absoluteAddress(page, target.node, address)) || address;
  const { caption, pattern, type } = slot.clean ?? {};
  let rest = trimmed(isBlockType(type) ? { caption } : { caption, pattern }, whole);
  if (isBlockType(type) && 'value' in rest)
    rest = trimmed({ pattern }, BLOCK_WRITERS[type](blockOf(page, slot, whole, rest.value, target)));
  if ('cause' in rest) return rest;
  // An absolute address has the lost character escaped, so the written one is asked.
  if (page.isLossy && (address ?? rest.value).includes(LOST) && !hasLostOnlyItsSign(slot, rest.value))
    return withheld(text, LOSS);
  if ((address || rest.value.length <= LONGEST_MASKED) && PATTERNS.mailMask.test(rest.value))
    return withheld(text, 'is a mask over a mail address, which only the page’s scripts remove');
  return toType(page, slot, rest.value, target, column);
}
