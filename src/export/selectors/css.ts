import { type Locator, plainCaption, type RecordLocator, type Step, stepsOf, type Test } from '../../wrapper/index.ts';
import { Inexpressible, RUN_REACH, refuseUnreachable } from './inexpressible.ts';

/** A caption and its value, which HTML puts side by side. */
const PAIRS = new Set(['dt dd', 'th td']);
const NESTING_TAGS = new Set('* div span section li td font'.split(' '));

const hex = (character: string): string => `\\${character.charCodeAt(0).toString(16)} `;
const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, hex)}"`;
const identifier = (name: string): string =>
  name
    .replace(/[^\w\u00b0-\uffff-]|\s|^-$/g, (sign) => (/[!-~]/.test(sign) ? `\\${sign}` : hex(sign)))
    .replace(/(?<=^-?)\d/, hex);

/** jQuery and Cheerio trip over a caption's quotes and lone brackets, so the text between those is matched. */
const containing = (caption: string): string =>
  (caption.match(/(?:\([^()"\\\u00a0]*\)|[^()"\\\u00a0])+/g) ?? [])
    .map(plainCaption)
    .filter(Boolean)
    .map((piece) => `:contains("${piece}")`)
    .join('');

function printTest(test: Test): string {
  switch (test.kind) {
    case 'attribute':
      if (test.name === 'id' && test.value) return `#${identifier(test.value)}`;
      return `[${identifier(test.name)}${test.value === undefined ? '' : `=${quoted(test.value)}`}]`;
    case 'class':
      return `.${identifier(test.value)}`;
    case 'name':
      return '';
    case 'text':
    case 'starts':
      return containing(test.value);
    case 'has':
      return printCondition(test.steps);
    case 'lacks':
      return `:not(${printCondition(test.steps)})`;
  }
}

function printCondition(steps: Step[]): string {
  const [step, ...rest] = steps as [Step];
  if (rest.length || (step.axis !== 'parent' && step.axis !== 'preceding-sibling')) return `:has(${printSteps(steps)})`;
  // `:not(:not())` is `:is()` in a form that jQuery reads too.
  return `:not(:not(${compound(step)} ${step.axis === 'parent' ? '>' : '~'} *))`;
}

/** A step's tag and tests. */
function compound({ tag, tests = [] }: Step): string {
  if (tag === '#text') throw new Inexpressible('CSS cannot select a text node');
  const name = tests.find((test) => test.kind === 'name')?.value ?? tag;
  return (name === '*' ? '' : identifier(name)) + tests.map(printTest).join('') || '*';
}

/** The `position`th element that matches `own`, counting from the sibling that matches `anchor`, or from the first. */
function nth(own: string, position: number, anchor?: string): string {
  const after = (count: number): string => [...(anchor ? [anchor] : []), ...Array(count).fill(own)].join(' ~ ');
  return `${own}${position > 1 ? `:not(:not(${after(position)}))` : ''}:not(${after(position + 1)})`;
}

function printStep(step: Step, previous: Step | undefined): string {
  const own = compound(step);
  const { axis, position, tag, tests } = step;
  if (axis === 'following-sibling') {
    if (!position) return `~ ${own}`;
    const isAdjacent = tag === '*' || PAIRS.has(`${previous?.tag} ${tag}`);
    if (position === 1 && isAdjacent && !tests) return `+ ${own}`;
    return previous ? `~ ${nth(own, position, compound(previous))}` : `${'+ * '.repeat(position - 1)}+ ${own}`;
  }
  if (axis !== 'child' && axis !== 'descendant') throw new Inexpressible('CSS cannot step backwards or upwards');
  const counted = `${own}:nth-${tag === '*' ? 'child' : 'of-type'}(${position})`;
  return (axis === 'child' ? '> ' : '') + (!position ? own : tests?.length ? nth(own, position) : counted);
}

/** CSS cannot climb, but it can ask for the parent that has such a child. */
function withoutParents(steps: Step[]): Step[] {
  const at = steps.findIndex(({ axis }) => axis === 'parent');
  const [below, parent] = [steps[at - 1], steps[at] as Step];
  if (below?.axis !== 'child' && below?.axis !== 'descendant') return steps;
  const has = { kind: 'has', steps: [{ ...below, axis: 'child' }] } as Test;
  const above = below.axis === 'child' ? steps[at - 2] : { ...parent, axis: below.axis };
  if (!above || above.position) return steps;
  const kept = steps.slice(0, at - (below.axis === 'child' ? 2 : 1));
  return withoutParents([...kept, { ...above, tests: [...(above.tests ?? []), has] }, ...steps.slice(at + 1)]);
}

const printSteps = (steps: Step[]): string =>
  withoutParents(steps)
    .map((step, at, all) => printStep(step, all[at - 1]))
    .join(' ');

/** `:contains` also holds for all that is around a caption, so a value that starts with one must be the innermost. */
function innermost({ tag, tests = [] }: Step): string {
  const caption = tests.find((test) => test.kind === 'text' || test.kind === 'starts');
  return caption && NESTING_TAGS.has(tag) ? `:not(:has(${compound({ axis: 'child', tag, tests })}))` : '';
}

function ownSteps(locator: Locator): Step[] {
  refuseUnreachable(locator);
  const steps = stepsOf(locator);
  if (!steps) throw new Inexpressible('its XPath was written by hand');
  return steps;
}

/** Each way from a record's first node to a later sibling that crosses no start of another record. */
function runPaths(step: Step, record: RecordLocator): string[] {
  const start = compound(ownSteps(record).at(-1) as Step);
  const own = compound(step);
  const { position = 1 } = step;
  const found = `+ ${own}${own === start ? '' : `:not(${start})`}`;
  if (own === '*' || own === start) return [`${`+ :not(${start}) `.repeat(position - 1)}+ ${own}:not(${start})`];
  if (position > 1) return [Array(position).fill(found).join(' ')];
  const skipped = `+ :not(${start})${step.position ? `:not(${own})` : ''} `;
  return Array.from({ length: RUN_REACH }, (_, gap) => skipped.repeat(gap) + found);
}

/**
 * A locator in CSS, with jQuery's `:contains` for captions. One that starts at a record is written as jQuery's
 * `find` takes it, with a leading combinator, and is empty for the record itself.
 */
export function printCss(locator: Locator, record?: RecordLocator): string {
  const steps = ownSteps(locator);
  const [first, ...rest] = steps;
  if (!first) return '';
  const end = innermost(steps.at(-1) as Step);
  if (record?.run && first.axis === 'following-sibling') {
    // A value that follows its caption must do so within the record too.
    const [next] = rest;
    const across =
      next?.axis === 'following-sibling' ? runPaths({ ...next, position: next.position ?? 1 }, record).slice(0, 1) : [];
    const tail = [...across, printSteps(rest.slice(across.length))]
      .filter(Boolean)
      .map((piece) => ` ${piece}`)
      .join('');
    return runPaths(first, record)
      .map((path) => path + tail + end)
      .join(', ');
  }
  const css = printSteps(steps) + end;
  return locator.xpath.startsWith('.') ? css : css.replace(/^> /, '');
}

/** A locator from the page, in a form that jQuery's `find` takes from any element around its matches. */
export function printCssWithin(locator: Locator): string {
  const steps = ownSteps(locator);
  const css = printCss(locator);
  return steps.length > 1 ? `${compound(steps.at(-1) as Step)}:not(:not(${css}))` : css;
}
