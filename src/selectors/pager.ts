import { nodesByTag } from '../page/lookups.ts';
import { ancestorsOf, attributeOf, contains, type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { PAGE } from '../text/lexicon/paging.ts';
import type { Test } from '../wrapper/index.ts';

/** One of a pager's numbers. A label such as "21–40" has a `first` and a `last`, and "3" has the same for both. */
export interface PageNumber {
  first: number;
  last: number;
  /** The highest node that holds this number and no other. */
  item: PageNode;
  /** Absent when it cannot be pressed. */
  control?: PageNode;
}

export interface NumberedPager {
  box: PageNode;
  numbers: PageNumber[];
  /** The number that the markup sets apart as this page's. */
  current?: PageNumber;
}

const NUMBER_LABEL = new RegExp(`^(?:${PAGE} |[[(])?(\\d{1,6})(?: ?[-–] ?(\\d{1,6}))?[\\])]?$`, 'iu');
const LONGEST_LABEL = 20;
/** How far above one of its numbers a pager's box may be. */
const BOX_LEVELS = 4;
const CURRENT_CLASS = /(?:^|[-_]|^is)(?:active|current|selected)(?:$|[-_])/i;
const DISABLED_CLASS = /(?:^|[-_]|^is)disabled(?:$|__)/i;
/** `data-[disabled]:opacity-50` says how it would look if it were, and `not-disabled` that it is not. */
const CONDITIONAL_CLASS = /[:[]|(?:^|-)no[nt]-/;

export const isNumberLabel = (text: string): boolean => NUMBER_LABEL.test(text.trim());

export const isControl = (node: PageNode): boolean =>
  node.tag === 'button' ||
  (node.tag === 'input' && /^(?:submit|button|image)$/i.test(attributeOf(node, 'type') ?? '')) ||
  node.attributes.some(
    ({ name, value }) =>
      (name === 'href' && node.tag === 'a') ||
      name === 'onclick' ||
      (name === 'role' && /^(?:button|link)$/.test(value)),
  );

const stateClass = (node: PageNode, state: RegExp): string | undefined =>
  node.classes.find((name) => state.test(name) && !CONDITIONAL_CLASS.test(name));

export const saysDisabled = (node: PageNode): boolean =>
  (attributeOf(node, 'disabled') ?? 'false') !== 'false' ||
  attributeOf(node, 'aria-disabled') === 'true' ||
  stateClass(node, DISABLED_CLASS) !== undefined;

/** The test for whatever marks the node as the current one, if anything does. */
export function currentMark(node: PageNode): Extract<Test, { kind: 'attribute' | 'class' }> | undefined {
  const [state = 'false', name] = [attributeOf(node, 'aria-current'), stateClass(node, CURRENT_CLASS)];
  if (state !== 'false') return { kind: 'attribute', name: 'aria-current', value: state };
  return name === undefined ? undefined : { kind: 'class', value: name };
}

function numbersOf(page: Page, text: PageNode): Pick<PageNumber, 'first' | 'last'> {
  const [, first, last = first] = NUMBER_LABEL.exec(textOf(page, text).trim()) ?? [];
  return { first: Number(first), last: Number(last) };
}

function pagerIn(page: Page, box: PageNode, texts: PageNode[]): NumberedPager | undefined {
  const paths = texts.map((text) => [text, ...ancestorsOf(text)].slice(0, text.depth - box.depth));
  const numbers = paths.map((path, at): PageNumber & { own: PageNode[] } => {
    const neighbours = [texts[at - 1], texts[at + 1]];
    const own = path.filter((node) => !neighbours.some((other) => other && contains(node, other)));
    // A script may listen on an `a` that has no address.
    const control = own.some(saysDisabled) ? undefined : own.find((node) => isControl(node) || node.tag === 'a');
    return { ...numbersOf(page, texts[at] as PageNode), item: own.at(-1) as PageNode, control, own };
  });
  const isCounting = numbers.some(({ first }, at) => first - 1 === numbers[at - 1]?.last);
  if (!isCounting || !numbers.some(({ control }) => control)) return undefined;
  const current = numbers.find(({ own }) => own.some(currentMark)) ?? numbers.find(({ control }) => !control);
  return { box, numbers, current };
}

/** Each row of numbers that count up and can be pressed. A calendar or a carousel may be among them. */
export function numberedPagers(page: Page, isInRecord: (node: PageNode) => boolean = () => false): NumberedPager[] {
  const texts = nodesByTag(page, '#text').filter(
    (text) => textLength(text) <= LONGEST_LABEL && !isInRecord(text) && isNumberLabel(textOf(page, text)),
  );
  const pagers: NumberedPager[] = [];
  for (let at = 0; at < texts.length - 1; ) {
    const [text, second] = [texts[at], texts[at + 1]] as [PageNode, PageNode];
    const box = ancestorsOf(text)
      .slice(0, BOX_LEVELS)
      .find((node) => contains(node, second));
    let end = at + 1;
    // A pager's numbers rise, and stand at much the same depth. Those of "Page 2 of 9" beside it do not.
    const continues = (other?: PageNode, before = texts[end - 1] as PageNode): boolean =>
      Boolean(
        box &&
          other &&
          contains(box, other) &&
          Math.abs(other.depth - text.depth) <= 2 &&
          numbersOf(page, other).first > numbersOf(page, before).last,
      );
    while (continues(texts[end])) end++;
    const pager = box && pagerIn(page, box, texts.slice(at, end));
    if (pager) pagers.push(pager);
    at = pager ? end : at + 1;
  }
  return pagers;
}

/** The number that follows another in its pager. */
export const numberAfter = <Entry extends Pick<PageNumber, 'first' | 'last'>>(
  numbers: Entry[],
  last: number,
): Entry | undefined => numbers.find(({ first }) => first === last + 1);
