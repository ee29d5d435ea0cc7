import { InputError } from '../common/errors.ts';

/** One step of the JSONPath (RFC 9535) that Limpet writes and reads. */
export type Segment =
  | { readonly kind: 'key' | 'descendant'; readonly key: string }
  /** From the end, when it is negative. */
  | { readonly kind: 'index'; readonly index: number }
  /** `[*]` takes the items of an array, and `.*` the members of an object. */
  | { readonly kind: 'items' | 'members' }
  | { readonly kind: 'filter'; readonly key: string; readonly value: string | number | boolean };

/** `$` starts at the document and `@` at a record. No XPath starts in either way. */
export const isJsonPath = (selector: string): boolean => /^(?:\$|@(?:$|[.[]))/.test(selector);

const NAME = '[A-Za-z_\\u0080-\\uffff][\\w\\u0080-\\uffff]*';
const STRING = `'(?:[^'\\\\]|\\\\.)*'|"(?:[^"\\\\]|\\\\.)*"`;
const KEY = `\\.${NAME}|\\[(?:${STRING})\\]`;
const SEGMENT = new RegExp(
  [
    `(?<key>${KEY})`,
    `\\.(?<descendant>\\.${NAME})|\\.\\.(?<quoted>\\[(?:${STRING})\\])`,
    '\\[(?<index>-?\\d+)\\]',
    '(?<items>\\[\\*\\])|\\.\\*',
    `\\[\\? *\\(? *@(?<tested>${KEY}) *== *(?<value>${STRING}|true|false|-?\\d+(?:\\.\\d+)?) *\\)? *\\]`,
  ].join('|'),
  'gy',
);

const quoted = (text: string): string =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => (found === "'" ? "\\'" : found === '\\"' ? '"' : found))}'`;

function literalOf(source: string): string {
  const requote = (found: string): string => (found === '"' ? '\\"' : found === "\\'" ? "'" : found);
  return JSON.parse(source.startsWith("'") ? `"${source.slice(1, -1).replace(/\\.|"/g, requote)}"` : source);
}

const keyIn = (source: string): string => (source.startsWith('.') ? source.slice(1) : literalOf(source.slice(1, -1)));

function segmentOf({ groups = {} }: RegExpMatchArray): Segment {
  const { key, quoted, descendant = quoted, index, items, tested, value = '' } = groups;
  if (key) return { kind: 'key', key: keyIn(key) };
  if (descendant) return { kind: 'descendant', key: keyIn(descendant) };
  if (index) return { kind: 'index', index: Number(index) };
  return tested
    ? { kind: 'filter', key: keyIn(tested), value: literalOf(value) }
    : { kind: items ? 'items' : 'members' };
}

export function parseJsonPath(path: string): Segment[] {
  const matches = [...path.slice(1).matchAll(SEGMENT)];
  try {
    if (matches.reduce((length, [text]) => length + text.length, 1) === path.length) return matches.map(segmentOf);
  } catch {
    // A string has an escape that JSON does not.
  }
  throw new InputError(
    `The JSONPath ${path} cannot be used. Its steps may be .key, ['key'], ..key, [0], [*], .* and [?(@.key=='value')].`,
  );
}

const printKey = (key: string): string => (/^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${quoted(key)}]`);

export function printSegment(segment: Segment): string {
  switch (segment.kind) {
    case 'key':
      return printKey(segment.key);
    case 'descendant':
      return `..${printKey(segment.key).replace(/^\./, '')}`;
    case 'index':
      return `[${segment.index}]`;
    case 'items':
      return '[*]';
    case 'members':
      return '.*';
    case 'filter':
      return `[?(@${printKey(segment.key)}==${typeof segment.value === 'string' ? quoted(segment.value) : segment.value})]`;
  }
}

export const printJsonPath = (start: '$' | '@', segments: readonly Segment[]): string =>
  start + segments.map(printSegment).join('');
