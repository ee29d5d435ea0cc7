import { isCutOff } from '../page/cut-off.ts';
import { attributeOf, collapse, type Page, type PageNode, type Target } from '../page/page.ts';
import { matchPattern } from '../text/regex.ts';
import type { Clean, Slot } from '../wrapper/index.ts';
import { absoluteAddress, addressOf, isLink } from './address.ts';
import { type Cleaned, PATTERNS, withheld } from './cleaned.ts';
import { readDate } from './date.ts';
import { conventionsOf, knownLocale } from './locale.ts';
import { readNumber } from './number.ts';

/** The slot's locale, else the language that the page declares around the node. */
function localeOf(clean: Clean, node: PageNode | null): string | undefined {
  let tag = clean.locale;
  for (let at = node; at && tag === undefined; at = at.parent) {
    tag = attributeOf(at, 'lang') ?? attributeOf(at, 'xml:lang');
  }
  return tag && knownLocale(tag);
}

function decimalOf(clean: Clean, text: string, { node, attribute }: Target): string | undefined {
  const locale = localeOf(clean, node);
  const decimal = locale ? conventionsOf(locale).decimal : undefined;
  if (clean.locale || !decimal) return decimal;
  // Templates often declare the wrong language, so the page's is not believed when it gives a price three
  // decimals. Nor is it for an attribute, which is as likely to be written for machines.
  const isOddPrice = PATTERNS.money.test(text) && PATTERNS.number.exec(text)?.[0].includes(decimal);
  return isOddPrice || (attribute && decimal === ',') ? undefined : decimal;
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

function toType(page: Page, clean: Clean, text: string, target: Target): Cleaned {
  switch (clean.type) {
    case 'number':
      if (hasRaisedDigits(page, text, target))
        return withheld(text, 'ends in digits set apart, as cents or a footnote are');
      return readNumber(text, () => decimalOf(clean, text, target));
    case 'date':
      return readDate(text, localeOf(clean, target.node), Boolean(clean.locale));
    case 'url': {
      if (!isLink(target) && !PATTERNS.address.test(text)) return withheld(text, 'is not an address');
      const value = absoluteAddress(page, target.node, isLink(target) ? text : text.replace(/^www\./, 'https://$&'));
      return value ? { value } : withheld(text, page.url ? 'is not an address' : 'needs the address of its page');
    }
    default:
      return { value: text };
  }
}

/** A slot's value from its text, which is collapsed and cut to the slot's part. */
export function cleanValue(page: Page, slot: Pick<Slot, 'clean' | 'part'>, text: string, target: Target): Cleaned {
  if (!target.attribute && isCutOff(page, target.node))
    return withheld(text, 'runs into the end of a page that is cut off');
  const { clean = {} } = slot;
  let rest = text;
  if (isLink(target) && !slot.part) {
    const address = addressOf(target);
    rest = (address && absoluteAddress(page, target.node, address)) || address;
  }
  if (clean.caption) {
    const caption = collapse(clean.caption);
    if (rest.startsWith(caption)) rest = rest.slice(caption.length).trim();
    else if (PATTERNS.caption.test(rest)) return withheld(rest, `has another caption than “${caption}”`);
    if (!rest) return withheld(text, 'is a caption with no value');
  }
  if (clean.pattern) {
    const match = matchPattern(clean.pattern, rest);
    if (!match) return withheld(rest, `does not match the pattern ${clean.pattern}`);
    rest = (match[1] ?? match[0] ?? '').trim();
  }
  return toType(page, clean, rest, target);
}
