import { type AttributeSelector, isTraversal, type PseudoSelector, parse, type Selector } from 'css-what';
import { nodesByTag } from '../page/lookups.ts';
import type { Page } from '../page/page.ts';
import { xpathLiteral as literal, PLAIN_NAME } from '../wrapper/index.ts';

/** Thrown within a translation at what XPath 1.0 cannot say. */
class Untranslatable extends Error {}

function refuse(): never {
  throw new Untranslatable();
}

const AXES: Record<string, string> = {
  descendant: '//',
  child: '/',
  sibling: '/following-sibling::',
  adjacent: '/following-sibling::*[1]/self::',
};
/** As much of it as the markup tells. */
const HIDDEN = "ancestor-or-self::*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]";
const NTH = /^(?:([-+]?\d*)n)?([-+]?\d+)?$/;
const STRUCTURAL = /^(first|last|only|nth|nth-last)-(child|of-type)$/;

function attributeTest({ name, action, value, ignoreCase }: AttributeSelector): string {
  if (ignoreCase === true) refuse();
  const attribute = PLAIN_NAME.test(name) ? `@${name}` : `@*[name()=${literal(name)}]`;
  const text = literal(value);
  return {
    exists: attribute,
    equals: `${attribute}=${text}`,
    not: `not(${attribute}=${text})`,
    element: `contains(concat(' ', normalize-space(${attribute}), ' '), ${literal(` ${value} `)})`,
    start: `starts-with(${attribute}, ${text})`,
    end: `substring(${attribute}, string-length(${attribute}) - ${value.length - 1})=${text}`,
    any: `contains(${attribute}, ${text})`,
    hyphen: `starts-with(concat(${attribute}, '-'), ${literal(`${value}-`)})`,
  }[action];
}

/** Whether a node's place among `siblings` is one of `an+b`. */
function nthTest(siblings: string, formula: string): string {
  const written = formula
    .replace(/\s/g, '')
    .replace(/^odd$/, '2n+1')
    .replace(/^even$/, '2n');
  const [, factor, offset = 0] = NTH.exec(written) ?? refuse();
  const [step, before] = [Number(factor?.replace(/^[-+]?$/, '$&1') ?? 0), Number(offset) - 1];
  const count = `count(${siblings})`;
  if (!step) return before ? `${count}=${before}` : `not(${siblings})`;
  return `${count}${step > 0 ? '>=' : '<='}${before} and (${count} - ${before}) mod ${step}=0`;
}

function pseudoTest(page: Page, { name, data }: PseudoSelector, tag: string): string {
  const [, place, kind] = STRUCTURAL.exec(name) ?? [];
  if (place) {
    const like = kind === 'child' ? '*' : tag === '*' ? refuse() : tag;
    const sides = place === 'only' ? ['preceding', 'following'] : [place.endsWith('last') ? 'following' : 'preceding'];
    return sides.map((side) => nthTest(`${side}-sibling::${like}`, String(data ?? 1))).join(' and ');
  }
  if (name === 'hidden' || name === 'visible') return name === 'hidden' ? HIDDEN : `not(${HIDDEN})`;
  if (name === 'contains') return `contains(., ${literal(String(data))})`;
  if (!Array.isArray(data)) refuse();
  if (name === 'has') return data.map((selector) => pathOf(page, selector)).join(' or ');
  const any = data.map((compound) => `self::${compoundOf(page, compound)}`).join(' or ');
  return name === 'not' ? `not(${any})` : ['is', 'matches', 'where'].includes(name) ? any : refuse();
}

/** A tag and its tests, as in `li.card:first-child`. */
function compoundOf(page: Page, parts: Selector[]): string {
  const written = parts.find((part) => part.type === 'tag')?.name;
  const name = page.kind === 'html' ? written?.toLowerCase() : written;
  const isPlain = !name || (PLAIN_NAME.test(name) && !nodesByTag(page, name).some(({ foreign }) => foreign));
  const tag = isPlain ? (name ?? '*') : `*[name()=${literal(name)}]`;
  const tests = parts.map((part) => {
    if (part.type === 'attribute') return `[${attributeTest(part)}]`;
    if (part.type === 'pseudo') return `[${pseudoTest(page, part, tag)}]`;
    return part.type === 'tag' || part.type === 'universal' ? '' : refuse();
  });
  return tag + tests.join('');
}

/** jQuery's positions count among all the matches so far, from 0. */
function positionOf(part: Selector): string | undefined {
  if (part.type !== 'pseudo') return undefined;
  const index = Number(part.data);
  const at = index < 0 ? `last() - ${-index - 1}` : `${index + 1}`;
  const positions = new Map(
    Object.entries({ first: '1', last: 'last()', eq: at, nth: at, lt: `position() < ${at}`, gt: `position() > ${at}` }),
  );
  return positions.get(part.name);
}

function pathOf(page: Page, selector: Selector[]): string {
  let [path, axis] = ['.', AXES.descendant];
  let compound: Selector[] = [];
  function endCompound(): void {
    if (compound.length) path += axis + compoundOf(page, compound);
    compound = [];
  }
  for (const part of selector) {
    const position = positionOf(part);
    if (isTraversal(part)) {
      endCompound();
      axis = AXES[part.type] ?? refuse();
    } else if (position) {
      if (!compound.length && axis !== '/self::') compound.push({ type: 'universal', namespace: null } as Selector);
      endCompound();
      [path, axis] = [`(${path})[${position}]`, '/self::'];
    } else compound.push(part);
  }
  endCompound();
  return path;
}

/** The XPath that selects from a node what a CSS selector does. Undefined when there is none. */
export function cssAsXPath(page: Page, selector: string): string | undefined {
  try {
    const paths = parse(selector).map((each) => pathOf(page, each));
    return paths.length > 1 ? `(${paths.join(' | ')})` : (paths[0] ?? '.');
  } catch (error) {
    if (error instanceof Untranslatable) return undefined;
    throw error;
  }
}
