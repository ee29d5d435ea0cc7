import type { Part } from '../wrapper/index.ts';

/** Where a caption starts is plain only after a number: "Ann Lee Page count:" could be cut in three places. */
const BEFORE_CAPTION = /^([^:：]*\d)[,;.|]? \p{Lu}[\p{L} -]{0,30}[:：]/u;
const CAPITALISED_END = /[A-Z][a-z]+ $/;
export const ANY_CAPTION = /\p{L} ?[:：](?: |$)/u;

/** Where a mark stands in a text. A mark that starts or ends with a letter does not match inside a word. */
function indexOfMark(text: string, mark: string, loose?: boolean): number {
  const joins = (left = '', right = ''): boolean => /^[a-z]{2}$/i.test(left + right);
  const isLonger = (at: number): boolean =>
    !loose && /[:：]$/.test(mark) && CAPITALISED_END.test(text.slice(Math.max(0, at - 30), at));
  let at = text.indexOf(mark);
  while (at >= 0 && (joins(text[at - 1], mark[0]) || joins(mark.at(-1), text[at + mark.length]) || isLonger(at))) {
    at = text.indexOf(mark, at + 1);
  }
  return at;
}

export const countOf = (text: string, mark: string): number => text.split(mark).length - 1;

/** The part of a collapsed text, or undefined when its start, or a safe end, is not there. */
export function cutPart(text: string, { after, before, colons, loose, separators }: Part): string | undefined {
  const start = after ? indexOfMark(text, after, loose) : 0;
  if (start < 0 || (after && separators && countOf(text, after) !== separators)) return undefined;
  const rest = text.slice(start + (after?.length ?? 0)).trim();
  const end = !before ? -1 : before === ' ' ? rest.indexOf(' ') : indexOfMark(rest, before, loose);
  const part = (end < 0 ? rest : rest.slice(0, end)).trim();
  if (!after && end < 0) return undefined;
  return (colons || !ANY_CAPTION.test(part) ? part : BEFORE_CAPTION.exec(part)?.[1]) || undefined;
}
