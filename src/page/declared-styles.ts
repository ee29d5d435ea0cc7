import { groupBy } from '../common/collections.ts';
import { remembered } from '../common/memo.ts';
import type { PageNode } from './page.ts';
import { attributeOf } from './page.ts';
import { INLINE_TAGS } from './tags.ts';
import { Trait } from './traits.ts';

/** Tells the traits that an element has by its styles. */
export type Styles<Source> = (source: Source, element: Styled) => number;
type Styled = Pick<PageNode, 'tag' | 'attributes' | 'classes' | 'parent'>;

/** The traits that some declarations set, and those that they take away. */
interface Effect {
  readonly sets: number;
  readonly clears: number;
}

interface StyleRule extends Effect {
  /** From the subject up to its outermost ancestor, each as its names. */
  readonly compounds: string[][];
  readonly specificity: number;
}

const TELLING = /display|visibility|text-decoration|clip|font-size: ?0|super|left: ?-/i;
const DECLARATION =
  /(?:^|;)\s*(display|visibility|text-decoration(?:-line)?|clip(?:-path)?|font-size|vertical-align|left)\s*:\s*([^;]+)/gi;
/** A tag, a class, an id, an attribute with its value, or the lack of a class. */
const NAME = /:not\(\.[\w-]+\)|\[[\w-]+=[\w-]+\]|[.#]?[\w-]+/g;
const STATE_ATTRIBUTE = /^(data|aria)-/;
const FAR_LEFT = /^-\d{4}/;
const IMPORTANT = 1e6;
/** Type of no size hides an inline text. Around blocks it only closes the gaps between them. */
const NO_SIZE = 1 << 30;

function effectOf(declarations: string): Effect {
  let [sets, clears] = [0, 0];
  for (const [, property = '', value = ''] of declarations.toLowerCase().matchAll(DECLARATION)) {
    if (property.startsWith('clip')) sets |= /^(rect\([01]|inset\((50|100)%)/.test(value) ? Trait.offscreen : 0;
    else if (property === 'left') sets |= FAR_LEFT.test(value) ? Trait.offscreen : 0;
    else if (property === 'vertical-align') sets |= value.startsWith('super') ? Trait.raised : 0;
    else if (property === 'font-size') sets |= /^0(px|em)?\b(?!\.)/.test(value) ? NO_SIZE : 0;
    else if (value.includes('line-through')) sets |= Trait.struck;
    else if (property.startsWith('text')) clears |= Trait.struck;
    else if (/^(none|hidden)/.test(value)) sets |= Trait.hidden;
    else clears |= Trait.hidden;
  }
  return { sets, clears: clears & ~sets };
}

/** A rule whose condition is unknown, or whose selector is more than names, may show an element but never hide it. */
function rulesOf(selectors: string, declarations: string, isConditional: boolean): StyleRule[] {
  const { sets, clears } = effectOf(declarations);
  const importance = declarations.includes('!important') ? IMPORTANT : 0;
  return selectors.split(',').flatMap((written) => {
    const selector = written.trim().replace(/\s+/g, ' ').replace(/["']/g, '');
    const isSure = !isConditional && !selector.replace(NAME, '').trim();
    const parts = isSure
      ? selector.split(' ').reverse()
      : [/[^\s>+~]*$/.exec(selector.slice(-200))?.[0].replace(/[:[].*/, '') ?? ''];
    const compounds = parts.map((part) => part.match(NAME) ?? []);
    const specificity = (selector.match(NAME) ?? []).reduce(
      (sum, [mark]) => sum + (mark === '#' ? 1e4 : /\w/.test(mark as string) ? 1 : 100),
      importance,
    );
    return compounds[0]?.length && (clears || (isSure && sets))
      ? { sets: isSure ? sets : 0, clears, compounds, specificity }
      : [];
  });
}

/** In pixels. */
const DESKTOP_WIDTH = 1280;
const EM = 16;

/** Whether an at-rule holds on a desktop's screen. Undefined when it asks for more than the medium and its width. */
function holdsOnDesktop(head: string): boolean | undefined {
  const [rule, ...parts] = head
    .trim()
    .toLowerCase()
    .split(/(?<=^@media)|\band\b/);
  const answers = parts.map((part) => {
    const [, bound, size, unit] = /^\((min|max)-width: ?([\d.]+)(px|r?em)\)$/.exec(part.trim()) ?? [];
    const width = Number(size) * (unit === 'px' ? 1 : EM);
    if (bound) return bound === 'min' ? width <= DESKTOP_WIDTH : width >= DESKTOP_WIDTH;
    return /^ *(only )?(screen|all) *$/.test(part) || (part.trim() === 'print' ? false : undefined);
  });
  if (rule !== '@media') return undefined;
  return answers.includes(false) ? false : answers.every(Boolean) || undefined;
}

/** The rules of a style sheet that hide, show or strike out, by the last name of their subject. */
function indexRules(sheet: string): Map<string, StyleRule[]> {
  const rules: StyleRule[] = [];
  const heads: string[] = [];
  for (const [, text = '', brace] of sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, '').matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') heads.push(text.slice(text.lastIndexOf(';') + 1));
    const head = brace === '}' && heads.pop();
    const conditions = head && TELLING.test(text) ? heads.map(holdsOnDesktop) : [false];
    if (head && !conditions.includes(false))
      for (const rule of rulesOf(head, text, conditions.includes(undefined))) rules.push(rule);
  }
  // The sort keeps the order of equals, so the later of two comes later.
  rules.sort((a, b) => a.specificity - b.specificity);
  return groupBy(
    rules.map((rule, rank) => ({ ...rule, specificity: rule.specificity >= IMPORTANT ? IMPORTANT + rank : rank })),
    ({ compounds }) => compounds[0]?.findLast((name) => !name.startsWith(':')) as string,
  );
}

const namesOf = (element: Styled): string[] => [
  element.tag,
  `#${attributeOf(element, 'id')}`,
  ...element.classes.map((name) => `.${name}`),
  ...element.attributes.flatMap(({ name, value }) => (STATE_ATTRIBUTE.test(name) ? `[${name}=${value}]` : [])),
];

function matches({ compounds }: StyleRule, element: Styled): boolean {
  let at: Styled | null = element;
  return compounds.every((compound, level) => {
    const fits = (node: Styled): boolean =>
      compound.every((name) =>
        name.startsWith(':') ? !namesOf(node).includes(name.slice(':not('.length, -1)) : namesOf(node).includes(name),
      );
    while (level && at && !fits(at)) at = at.parent;
    const isFound = at !== null && fits(at);
    at = at?.parent ?? null;
    return isFound;
  });
}

/** The styles that a document declares itself: `hidden`, `style` attributes, and the simple rules of its own sheets. */
export function declaredStyles(sheets: string[]): Styles<unknown> {
  const rules = indexRules(sheets.filter((sheet) => TELLING.test(sheet)).join('\n'));
  const hasAttributeRules = [...rules.keys()].some((name) => name?.startsWith('['));
  const applied = (traits: number, { sets, clears }: Effect): number => (traits & ~clears) | sets;
  const rulesOfClasses = remembered((names: readonly string[]) => names.flatMap((name) => rules.get(`.${name}`) ?? []));
  /** The rules that are filed under one of an element's names. */
  function rulesFor({ tag, classes, attributes }: Styled): StyleRule[] {
    let all = rulesOfClasses(classes);
    const add = (more: StyleRule[] | undefined): void => {
      if (more) all = [...all, ...more];
    };
    add(rules.get(tag));
    for (const { name, value } of attributes) {
      if (name === 'id') add(rules.get(`#${value}`));
      else if (hasAttributeRules && STATE_ATTRIBUTE.test(name)) add(rules.get(`[${name}=${value}]`));
    }
    return all;
  }
  return (_, element) => {
    const inline = attributeOf(element, 'style');
    const own = inline && TELLING.test(inline) ? [{ specificity: IMPORTANT - 1, ...effectOf(inline) }] : [];
    const fitting = rules.size ? rulesFor(element).filter((rule) => matches(rule, element)) : [];
    const traits =
      own.length || fitting.length
        ? [...fitting, ...own].sort((a, b) => a.specificity - b.specificity).reduce(applied, 0)
        : 0;
    const isHidden = attributeOf(element, 'hidden') !== undefined || (traits & NO_SIZE && INLINE_TAGS.has(element.tag));
    return (traits & ~NO_SIZE) | (isHidden ? Trait.hidden : 0);
  };
}
