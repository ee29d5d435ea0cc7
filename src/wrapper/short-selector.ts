import { isJsonPath } from './json-path.ts';
import type { Locator } from './locator.ts';
import { HOP } from './xpath.ts';

const TEXT = String.raw`('[^']*'|"[^"]*"|concat\((?:'[^']*'|"[^"]*"|, )+\))`;
const SPACED = String.raw`normalize-space\((?:\.|translate\(\., '.', ' '\))?\)`;
const STEP = /^(?:([\w-]+)::)?(text\(\)|\*|\.\.?|@?[\w:.-]+)$/;

const unquoted = (literal: string): string =>
  (literal.match(/'[^']*'|"[^"]*"/g) ?? []).map((piece) => piece.slice(1, -1)).join('');

/** The predicates that have a shorter form. Each is given the text that is quoted in it. */
const PREDICATES: [RegExp, (text: string) => string][] = [
  [
    RegExp(String.raw`^contains\(concat\(' ', normalize-space\(@class\), ' '\), ${TEXT}\)$`),
    (name) => `.${name.trim()}`,
  ],
  [RegExp(`^@class=${TEXT}$`), (names) => names.trim().replace(/^|\s+/g, '.')],
  [RegExp(`^@id=${TEXT}$`), (id) => `#${id}`],
  [RegExp(String.raw`^name\(\)=${TEXT}$`), (name) => name],
  [RegExp(`^${SPACED}=${TEXT}$`), (caption) => ` “${caption}”`],
  [RegExp(String.raw`^starts-with\(${SPACED}, ${TEXT}\)$`), (caption) => ` “${caption}…”`],
];

/** The pieces of an XPath between the separators that are outside quotes and brackets. */
function splitAt(separator: string, xpath: string): string[] {
  const pieces = [''];
  let depth = 0;
  for (const [token] of xpath.matchAll(/'[^']*'|"[^"]*"|./gs)) {
    if (token === separator && depth === 0) pieces.push('');
    else pieces[pieces.length - 1] += token;
    depth += Number(token === '[' || token === '(') - Number(token === ']' || token === ')');
  }
  return pieces;
}

function shortPredicate(predicate: string): string {
  for (const [form, shorten] of PREDICATES) {
    const literal = form.exec(predicate)?.[1];
    if (literal) return shorten(unquoted(literal));
  }
  if (predicate === 'normalize-space()') return '';
  if (/^(\d+|@[\w-]+(='[^']*')?)$/.test(predicate)) return `[${predicate.replace(/[@']/g, '')}]`;
  const negated = /^not\((.*)\)$/s.exec(predicate)?.[1];
  const inner = shortPath(negated ?? predicate);
  return inner ? `:${negated ? 'without' : 'with'}(${inner})` : `[${predicate}]`;
}

/** A step, after the sign for its axis. Undefined for one that has no shorter form. */
function shortStep(step: string, isDeep: boolean): string | undefined {
  const [head = '', ...bracketed] = splitAt('[', step);
  const [, axis, node] = STEP.exec(head) ?? [];
  if (!node || bracketed.some((piece) => !piece.endsWith(']'))) return undefined;
  const predicates = bracketed.map((piece) => piece.slice(0, -1));
  const isNext = axis === 'following-sibling' && predicates.at(-1) === '1';
  const tests = predicates
    .slice(0, isNext ? -1 : undefined)
    .map(shortPredicate)
    .join('');
  const own = (node === '*' && tests ? '' : node.replace('text()', 'text')) + tests;
  if (node === '.') return tests;
  if (node === '..' || axis === 'parent') return ` < ${node === '..' ? 'parent' : own}`;
  if (axis === 'following-sibling') return ` ${isNext ? '+' : '~'} ${own}`;
  if (axis) return ` ${axis}::${own}`;
  return isDeep || node.startsWith('@') ? ` ${own}` : ` > ${own}`;
}

function shortPath(xpath: string): string | undefined {
  const pieces = splitAt('/', xpath);
  const steps = pieces.map((piece, at) => piece && shortStep(piece, pieces[at - 1] === ''));
  return steps.includes(undefined)
    ? undefined
    : steps
        .join('')
        .replace(/^ +(> +)?/, '')
        .replaceAll('  ', ' ');
}

/**
 * A locator or a candidate in its shortest readable form, such as `span.price` or `dt “Weight” + dd`. It borrows from
 * CSS, but is for people and for no tool. An XPath with no shorter form stays as it was written.
 */
export function shortSelector({ xpath, attribute }: Pick<Locator, 'xpath' | 'attribute'>): string {
  if (isJsonPath(xpath)) return xpath;
  const path = xpath
    .split(HOP)
    .map((piece) => shortPath(piece) ?? piece)
    .join(' » ');
  return [path || 'the record itself', attribute && !path.endsWith(`@${attribute}`) && `@${attribute}`]
    .filter(Boolean)
    .join(' ');
}
