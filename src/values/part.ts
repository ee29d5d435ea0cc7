import type { Part } from '../wrapper/index.ts';
import { leadingValue, mayGoOn, type Shape } from './part-shapes.ts';

/** Where a caption starts is plain only after a number: "Ann Lee Page count:" could be cut in three places. */
const BEFORE_CAPTION = /^([^:：]*\d)[,;.|]? \p{Lu}[\p{L} -]{0,30}[:：]/u;
const CAPITALISED_END = /[A-Z][a-z]+ $/;
export const ANY_CAPTION = /\p{L} ?[:：](?: |$)/u;

const MOST_STARTS = 20;
/** No value with a shape is longer. */
const LONGEST_SHAPED = 500;
/** How many more words than the labelled value a field may have, as "One size" has for "12". */
const SPARE_WORDS = 2;

/** Where a mark stands in a text. It does not match inside a word or a number. */
function indexOfMark(text: string, mark: string, loose?: boolean, from = 0): number {
  const joins = (left = '', right = ''): boolean => /^[a-z]{2}$/i.test(left + right);
  const isLonger = (at: number): boolean =>
    /[:：]$/.test(mark) && CAPITALISED_END.test(text.slice(Math.max(0, at - 30), at));
  const splitsNumber = (at: number): boolean => /^[.,]$/.test(mark) && /^\d.\d$/.test(text.slice(at - 1, at + 2));
  const isFalse = (at: number): boolean =>
    joins(text[at - 1], mark[0]) ||
    joins(mark.at(-1), text[at + mark.length]) ||
    (!loose && (isLonger(at) || splitsNumber(at)));
  let at = text.indexOf(mark, from);
  while (at >= 0 && isFalse(at)) at = text.indexOf(mark, at + 1);
  return at;
}

export const countOf = (text: string, mark: string): number => text.split(mark).length - 1;

const isWord = (mark = ''): boolean => /\p{L}/u.test(mark) && !/[:：]$/.test(mark);

/** Whether the part stands in a sentence, where words bound it, and not after a caption or a separator. */
export const isInProse = ({ after }: Part): boolean => isWord(after);

/** What stands between the marks, or undefined when the start, or a safe end, is not there. */
function betweenMarks(text: string, { after, before, colons, loose }: Part): string | undefined {
  const start = after ? indexOfMark(text, after, loose) : 0;
  if (start < 0) return undefined;
  const rest = text.slice(start + (after?.length ?? 0)).trim();
  const end = !before ? -1 : indexOfMark(rest, before, loose);
  const part = (end < 0 ? rest : rest.slice(0, end)).trim();
  if (!after && end < 0) return undefined;
  return (colons || !ANY_CAPTION.test(part) ? part : BEFORE_CAPTION.exec(part)?.[1]) || undefined;
}

/** Where the value may start. With no mark before it, that is any word, if a word marks its end. */
function startsIn(text: string, { after, before, loose, separators }: Part): number[] {
  if (!after) {
    const words = isWord(before)
      ? text.slice(0, LONGEST_SHAPED).matchAll(/(?<!\d ?(?:[-–—/]|\p{Ll}{1,3})?)[ (]/gu)
      : [];
    return [0, ...[...words].map(({ index }) => index + 1)];
  }
  const starts: number[] = [];
  // Bare separators are counted, so the first is the one.
  for (let at = 0; starts.length < (separators ? 1 : MOST_STARTS); starts.push(at)) {
    at = indexOfMark(text, after, loose, at);
    if (at < 0) break;
    at += after.length;
  }
  return starts;
}

/** Whether a text starts with the end mark. "1 day" has the mark "days". */
function startsWithEnd(tail: string, before: string | undefined): boolean {
  if (!before || before === ' ') return !tail;
  const [word = ''] = /\p{L}{3,}/u.exec(tail) ?? [];
  const isSingular = tail.trimStart().startsWith(word) && before.startsWith(word) && before.length - word.length <= 2;
  return indexOfMark(tail.trimStart(), before, true) === 0 || (Boolean(word) && isSingular);
}

/** The different values of the shape that stand at the marks: those with both marks, else those that plainly end. */
function shapedValues(text: string, part: Part, shape: Shape): string[] {
  const found = startsIn(text, part).flatMap((start) => {
    const rest = text.slice(start, start + LONGEST_SHAPED).replace(/^:? ?/, '');
    const value = leadingValue(rest, shape);
    return value ? { value, tail: rest.slice(value.length) } : [];
  });
  const marked = found.filter(({ tail }) => startsWithEnd(tail, part.before));
  // The word after a bare number is its unit, so "2 weeks" is no answer for "3 days".
  const needsEnd = part.after ? shape === 'number' && isWord(part.before) : part.before !== ' ';
  const ended = needsEnd ? [] : found.filter(({ value, tail }) => !mayGoOn(shape, value, tail));
  return [...new Set((marked.length ? marked : ended).map(({ value }) => value))];
}

/** The most words that may stand between the marks, when they hold no value of the labelled shape. */
function mostWords(text: string, part: Part): number {
  const { shape, before, words = Infinity } = part;
  const lacksEnd = Boolean(before && indexOfMark(text, before, true) < 0);
  if (!isInProse(part)) return !shape ? Infinity : lacksEnd && isWord(before) ? 0 : words + SPARE_WORDS;
  if (shape) return shape === 'name' ? words : 0;
  return lacksEnd ? words : words + SPARE_WORDS;
}

/** The part of a collapsed text, or undefined when it is not there or its bounds are in doubt. */
export function cutPart(text: string, part: Part): string | undefined {
  const { after, separators, shape } = part;
  if (after && separators && countOf(text, after) !== separators) return undefined;
  const values = shape ? shapedValues(text, part, shape) : [];
  if (values.length) return values.length === 1 ? values[0] : undefined;
  const between = betweenMarks(text, part);
  return between && countOf(between, ' ') < mostWords(text, part) ? between : undefined;
}
