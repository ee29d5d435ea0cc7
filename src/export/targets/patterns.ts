import type { Slot } from '../../wrapper/index.ts';
import type { Job } from './job.ts';

/** A regular expression in three pieces, since tools differ in how they keep only the middle one. */
export interface Cut {
  lead: string;
  kept: string;
  tail: string;
}

/** Other tools do not collapse spaces. */
const SPACE = '[\\s\u00a0]';
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const literal = (text: string): string => escapePattern(text).replace(/\s+/g, `${SPACE}+`);

function between(after: string | undefined, before: string | undefined): Cut {
  const end = before === ' ' ? SPACE : `${SPACE}*${literal(before ?? '')}`;
  const ends = [...(before ? [end] : []), ...(after ? [`${SPACE}*$`] : [])];
  return { lead: `${after ? literal(after) : '^'}${SPACE}*`, kept: '[^\\s\u00a0][\\s\\S]*?', tail: ends.join('|') };
}

/** What cuts a slot's value out of its node's text, in order: its part, its caption and the user's own pattern. */
export function cutsOf({ part, clean, locators }: Slot): (Cut | string)[] {
  return [
    ...(part && !locators[0]?.whole ? [between(part.after, part.before)] : []),
    ...(clean?.caption ? [between(clean.caption, undefined)] : []),
    ...(clean?.pattern ? [clean.pattern] : []),
  ];
}

/** For a tool that takes one pattern for each field. */
export function onlyCut(job: Job, slot: Slot): Cut | string | undefined {
  const cuts = cutsOf(slot);
  if (cuts.length > 1) job.notes.add(`“${slot.name}” is cut in ${cuts.length} steps, and only the first is applied.`);
  return cuts[0];
}

/** The cut as a pattern whose first group, or else whose whole match, is the value. */
export const grouped = (cut: Cut | string): string =>
  typeof cut === 'string' ? cut : `${cut.lead}(${cut.kept})(?:${cut.tail})`;

const withoutEscapes = (pattern: string): string => pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, 'x');

export const hasGroup = (pattern: string): boolean => /\((?!\?)|\(\?<[^=!]/.test(withoutEscapes(pattern));

export const hasLookaround = (pattern: string): boolean => /\(\?<?[=!]/.test(withoutEscapes(pattern));

/** A JavaScript pattern in Python's syntax. */
export function pythonPattern(job: Job, pattern: string): string {
  if (/\(\?<[=!][^)]*[*+?|,]/.test(withoutEscapes(pattern).replaceAll('(?:', '('))) {
    job.notes.add(`Python needs a lookbehind of fixed length, so rewrite the pattern ${pattern}`);
  }
  return pattern.replace(/\\k<(\w+)>|\\.|\[\^\]|\[(?:\\.|[^\]\\])*\]|\(\?<(?=\w)/g, (token, name) => {
    if (name) return `(?P=${name})`;
    return { '[^]': '[\\s\\S]', '(?<': '(?P<' }[token] ?? token;
  });
}
