import type { Page, Target } from '../page/page.ts';
import { readTarget } from '../page/shown-text.ts';
import { FORMATS } from '../text/formats.ts';
import type { Clean } from '../wrapper/index.ts';
import { isLink } from './address.ts';
import { cleanValue } from './clean.ts';
import { PATTERNS } from './cleaned.ts';

const PRICE = new RegExp(FORMATS.price);
const NUMBER = new RegExp(FORMATS.number);
const DATE = new RegExp(FORMATS.date);
/** Codes and phone numbers would lose their zeros, plus sign or last digits as numbers. */
const CODE = /^(?:0\d|\+)|\d{5}/;

function typeOf(text: string): Clean['type'] {
  if (/^(?:https?:\/\/|www\.)\S+$/.test(text)) return 'url';
  const words = text.split(' ').length;
  if (DATE.test(text)) return words <= 6 && !PATTERNS.time.test(text) ? 'date' : undefined;
  return (PRICE.test(text) && words <= 3) || (NUMBER.test(text) && !CODE.test(text)) ? 'number' : undefined;
}

/** The clean-up that a value seems to call for. A type is suggested only when it can read this value. */
export function suggestClean(page: Page, target: Target): Clean | undefined {
  if (isLink(target)) return undefined;
  const text = readTarget(page, target);
  const lead = PATTERNS.caption.exec(text)?.[0] ?? '';
  const type = typeOf(text.slice(lead.length).trim());
  // A heading such as "Dune: Part Two" also has a colon, so a caption must be marked up or lead to a typed value.
  const isMarked = target.node.children.some((child) => readTarget(page, { node: child }) === lead.trim());
  const captioned = lead && (type || isMarked) ? { caption: lead.trim() } : undefined;
  const typed = { ...captioned, type };
  return type && 'value' in cleanValue(page, { clean: typed }, text, target) ? typed : captioned;
}
