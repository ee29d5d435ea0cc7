import { nestOf } from '../../page/leaves.ts';
import type { Page } from '../../page/page.ts';
import { generateLocator } from '../../selectors/generate.ts';
import { hash } from '../../text/hash.ts';
import type { Rejection, Slot } from '../../wrapper/index.ts';
import { mainHeadingHash } from '../evidence/sketch.ts';
import type { Option } from './inquiry.ts';

/** The selector stands for the place, on any page of this layout. The content stands for the value, on this page. */
export function rejectionOf(page: Page, { node, attribute, text }: Option): Rejection {
  const selector = hash(`${generateLocator(page, { node: nestOf(node)[0] ?? node }).xpath} ${attribute}`);
  return { selector, content: text ? hash(`${mainHeadingHash(page)} ${text}`) : selector };
}

export const isSameRejection = (a: Rejection, b: Rejection): boolean =>
  a.selector === b.selector || a.content === b.content;

export function isRejected(page: Page, { rejected }: Slot, option: Option): boolean {
  if (!rejected?.length) return false;
  const own = rejectionOf(page, option);
  return rejected.some((rejection) => isSameRejection(rejection, own));
}
