import { checkRule } from '../../../match/rules.ts';
import { isElement, type PageNode, type Target } from '../../../page/page.ts';
import { readTarget } from '../../../page/shown-text.ts';
import { imageTarget } from '../../../values/image.ts';
import { suggestClean } from '../../../values/suggest-clean.ts';
import type { Clean, Locator, Slot } from '../../../wrapper/index.ts';
import type { Picked } from './draft.ts';
import { type Evaluation, locatorHere, pickedOf, placeOf } from './evaluation.ts';

/** Something that a slot could take from where it was labelled. */
export interface Source {
  name: string;
  sample: string;
  picked: Picked;
  isCurrent: boolean;
}

/** What the editor shows of one slot on this page. */
export interface Details {
  /** The selector that reads this page. */
  locator: Locator;
  sources: Source[];
  suggested?: Clean;
  /** For each of the slot's rules, whether the value here passes it. */
  passes: boolean[];
}

const NO_DATA = /^(style|class|on.*|xmlns(:.*)?)$/;
const MOST_TEXTS = 12;

function sourcesAround({ page }: Evaluation, { node }: Target): [string, Target][] {
  if (page.kind === 'json') return [['JSON value', { node }]];
  const element = (isElement(node) ? node : node.parent) as PageNode;
  const texts = element.children.length > 1 ? element.children.filter(({ tag }) => tag === '#text') : [];
  // What was typed into a form is never read.
  const attributes = element.attributes.filter(
    ({ name }) => !NO_DATA.test(name) && !(element.tag === 'input' && name === 'value'),
  );
  const near = [
    element.parent,
    element.parent?.parent,
    ...page.nodes.slice(element.id + 1, Math.min(element.end, element.id + 8)),
  ];
  const link = near.find((other) => other?.tag === 'a');
  const [image] = [element, ...near].flatMap((other) => (other && imageTarget(other)) ?? []);
  const sources: ([string, Target] | undefined | null)[] = [
    ['Text', { node: element }],
    ...texts.slice(0, MOST_TEXTS).map((node, at): [string, Target] => [`Piece ${at + 1} of the text`, { node }]),
    ...attributes.map(({ name }): [string, Target] => [
      name === 'href' ? 'Link' : `@${name}`,
      { node: element, attribute: name },
    ]),
    link && ['Link', { node: link, attribute: 'href' }],
    image && element.tag !== 'img' ? ['Image', image] : undefined,
  ];
  return sources.filter((source) => !!source);
}

export function detailsOf(evaluation: Evaluation, slot: Slot): Details | undefined {
  const { page } = evaluation;
  const place = placeOf(evaluation, slot.name);
  if (!place) return undefined;
  const sources = sourcesAround(evaluation, place).flatMap(([name, target]): Source[] => {
    const sample = readTarget(page, target).slice(0, 60);
    const isCurrent = target.node === place.node && target.attribute === place.attribute;
    return sample ? [{ name, sample, picked: pickedOf(page, target), isCurrent }] : [];
  });
  const text = slot.part ? (slot.examples[0]?.value ?? '') : readTarget(page, place);
  return {
    locator: locatorHere(evaluation, slot),
    sources,
    suggested: slot.part ? undefined : suggestClean(page, place),
    passes: slot.rules.map((rule) => checkRule(rule, text, place.node)),
  };
}
