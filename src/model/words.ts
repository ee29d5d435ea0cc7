import type { Locator } from './locator.ts';

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A locator or a candidate as the user sees it. */
export const shownSelector = ({ xpath, attribute }: Locator): string => (attribute ? `${xpath}/@${attribute}` : xpath);
