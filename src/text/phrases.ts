const QUOTED_LENGTH = 70;

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A page's or a user's text in a message: on one line, and cut short. */
export function quote(text: string): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  return `“${flat.length > QUOTED_LENGTH ? `${flat.slice(0, QUOTED_LENGTH - 1)}…` : flat}”`;
}
