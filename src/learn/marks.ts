import { InputError } from '../common/errors.ts';
import { collapse } from '../page/page.ts';
import { ANY_CAPTION, countOf, cutPart, isInProse } from '../values/part.ts';
import { shapeOfValue } from '../values/part-shapes.ts';
import type { Part } from '../wrapper/index.ts';

const LONGEST_MARK = 30;
/** The length of a longer value says little of the next one's. */
const MOST_COUNTED_WORDS = 5;
/** A caption such as "Print ISBN:", which cannot reach back over a number or the end of a sentence. */
const TRAILING_CAPTION = /(?:\p{Lu}[\p{L}-]* )?\p{L}[\p{L}-]*\d{0,2}\.? ?[:：]$/u;
const LEADING_CAPTION = /^[^\p{L}\p{N}]{0,3}\p{L}[\p{L} -]{0,25}\d{0,2}\.? ?[:：]/u;

/** Marks that may bound a part, the most durable first: a caption, then ever more of the text beside it. */
function marksIn(text: string, side: 'after' | 'before'): string[] {
  const pieces = text.match(/\s*(?:[\p{L}\p{N}]+|\S)/gu) ?? [];
  const runs = pieces.slice(0, 12).map((_, at) => (side === 'after' ? pieces.slice(-at - 1) : pieces.slice(0, at + 1)));
  const caption = (side === 'after' ? TRAILING_CAPTION : LEADING_CAPTION).exec(text)?.[0];
  const marks = [caption ?? '', ...runs.map((run) => run.join('').trim())].filter(Boolean);
  // Digits beside a value are likely another value, which the next page will not repeat.
  const steady = marks.filter((mark) => mark === caption || (mark.length <= LONGEST_MARK && !/\d/.test(mark)));
  return [...steady, ...(side === 'before' ? [' '] : []), ...marks];
}

/** The part with its value's shape and length. What an earlier label contradicts is left open. */
function withShape(part: Part, value: string, known: Part | undefined): Part {
  const own = shapeOfValue(value);
  // After a caption or a separator, a name is any words.
  const shape = (own !== 'name' || isInProse(part)) && (!known || known.shape === own) ? own : undefined;
  const words = Math.max(countOf(value, ' ') + 1, known?.words ?? 0);
  return { ...part, ...(shape && { shape }), ...(words <= MOST_COUNTED_WORDS && { words }) };
}

/** Finds what bounds a selected range of a node's raw text. Undefined when it is all of the text. */
export function learnPart(raw: string, text: string, [from, to]: [number, number], known?: Part): Part | undefined {
  if (!(from >= 0 && from < to && to <= raw.length) || !raw.slice(from, to).trim()) {
    throw new InputError(`The range ${from} to ${to} selects no text in a node of ${raw.length} characters.`);
  }
  // The collapsed text differs from the raw one only in its spaces, so the range is carried over by counting the rest.
  const offsets = [...text.matchAll(/\S/g)].map(({ index }) => index);
  const printed = (end: number): number => raw.slice(0, end).replace(/\s/g, '').length;
  const [start, end] = [offsets[printed(from)] as number, (offsets[printed(to) - 1] as number) + 1];
  const [lead, wanted, tail] = [collapse(text.slice(0, start)), text.slice(start, end), collapse(text.slice(end))];
  if (!lead && !tail) return undefined;
  const marked = (lead ? marksIn(lead.slice(-200), 'after') : [undefined]).flatMap((after) =>
    (tail ? marksIn(tail.slice(0, 200), 'before') : [undefined]).flatMap((before): Part[] => {
      const part = {
        ...(after && { after }),
        ...(before && { before }),
        ...(ANY_CAPTION.test(wanted) && { colons: true }),
        ...(after && !/[\p{L}\p{N}]/u.test(after) && { separators: countOf(text, after) }),
      };
      return [part, { ...part, loose: true }];
    }),
  );
  // A value that is cut out of a longer one, as 12 is of 12.50, can be found only by its marks.
  const fitting = [...marked.map((part) => withShape(part, wanted, known)), ...marked].find(
    (part) => cutPart(text, part) === wanted,
  );
  if (fitting) return fitting;
  throw new InputError(
    `Nothing around "${wanted.slice(0, 60)}" tells it from the rest of its text. Select whole words.`,
  );
}
