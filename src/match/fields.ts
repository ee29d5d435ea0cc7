import { isSeriesCutOff } from '../page/cut-off.ts';
import { nestOf } from '../page/leaves.ts';
import { isElement, type Page, type PageNode, rawOf, type Target } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import { stepsToControl } from '../selectors/control.ts';
import { routeCost, stepsTo } from '../selectors/generate.ts';
import { stepsToGroup } from '../selectors/group.ts';
import { locate } from '../selectors/locate.ts';
import { captionLikeness, SAME_CAPTION } from '../text/caption.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { cleanValue, columnFor } from '../values/clean.ts';
import type { Column } from '../values/context.ts';
import {
  type Candidate,
  describeRule,
  type Example,
  type Field,
  isDelivered,
  type Locator,
  locatorOf,
  NEXT_SLOT,
  type Slot,
  type Status,
} from '../wrapper/index.ts';
import type { Option } from './ranking/inquiry.ts';
import { optionAt, valueKey } from './ranking/options.ts';
import type { Ranking } from './ranking/rank.ts';
import { reasonsFor } from './ranking/reasons.ts';
import type { Ranked, Strategy } from './ranking/strategy.ts';
import { failedRules } from './rules.ts';

const MOST_CANDIDATES = 5;
/** The first few candidates are shown however unlikely, since the user may know better. */
const [ALWAYS_SHOWN, LEAST_SHOWN] = [3, 0.01];

export const emptyField = (status: Status, candidates: Candidate[] = []): Field => ({
  status,
  value: null,
  raw: null,
  path: null,
  candidates,
});

/** The locator that would read the slot from these nodes. */
export function locatorFor(page: Page, slot: Pick<Slot, 'name' | 'many'>, options: [Option, ...Option[]]): Locator {
  const [{ node, attribute, whole }] = options;
  const nodes = options.map((option) => option.node);
  const stepsToOne = slot.name === NEXT_SLOT ? stepsToControl : stepsTo;
  const steps = slot.many ? stepsToGroup(page, nodes) : stepsToOne(page, node);
  return { ...locatorOf(steps, 'page', attribute), ...(whole && { whole }) };
}

/** Of nested nodes with the same text, the one to propose: of the example's tag, or else with the best selector. */
function representative(page: Page, { comparison: { option, example } }: Ranked): Option {
  if (option.strict || option.attribute) return option;
  const nest = nestOf(option.node);
  const elements = nest.filter(isElement);
  const tag = /([\w-]+)\[\d+\]$/.exec(example.path)?.[1];
  const cost = (node: PageNode): number => routeCost(page, node) - (node.tag === tag ? 1.5 : 0);
  const node = (elements.length ? elements : nest)
    .slice(-4)
    .reduce((best, next) => (cost(next) < cost(best) ? next : best));
  return { ...option, node };
}

export const placeOf = (page: Page, target: Target): { raw: string; path: string; attribute?: string } => ({
  raw: rawOf(page, target),
  path: absolutePath(page, target.node),
  ...(target.attribute && { attribute: target.attribute }),
});

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

type Figures = Pick<Candidate, 'p' | 't' | 'score' | 'confidence'>;

export const figuresOf = ({ p, t, score, confidence }: Figures): Figures => ({
  p: rounded(p),
  t: rounded(t),
  score: rounded(score),
  confidence: rounded(confidence),
});

/** The best options, one for each text. */
function candidatesOf({ inquiry: { page, slot }, ranked }: Ranking, strategy: Strategy): Candidate[] {
  const distinct = new Map<unknown, Ranked>();
  for (const entry of ranked) {
    const { option } = entry.comparison;
    if (distinct.size === MOST_CANDIDATES || (distinct.size >= ALWAYS_SHOWN && entry.confidence < LEAST_SHOWN)) break;
    if (!distinct.has(valueKey(slot, option))) distinct.set(valueKey(slot, option), entry);
  }
  return [...distinct.values()].map((entry) => {
    const option = representative(page, entry);
    return {
      ...placeOf(page, option),
      xpath: locatorFor(page, slot, [option]).xpath,
      ...figuresOf(entry),
      reasons: reasonsFor(entry, ranked, strategy),
      failed: failedRules(slot.rules, option).map(describeRule),
    };
  });
}

/** A value that clean-up cannot read is withheld, with its text and the cause. */
function singleField(page: Page, slot: Slot, option: Option, status: Status, column?: Column): Field {
  const cleaned = cleanValue(page, slot, option.text, option, column);
  const [raw, path] = [rawOf(page, option), absolutePath(page, option.node)];
  // Spreading would make this several times slower, for every value of a list.
  const field: Field =
    'cause' in cleaned
      ? { status: 'uncertain', value: null, cause: cleaned.cause, raw, path, candidates: [] }
      : { status, value: cleaned.value, raw, path, candidates: [] };
  if (option.attribute) field.attribute = option.attribute;
  return field;
}

/** The field that gives the value of one option, or of each when the slot has many. */
export function deliver(
  page: Page,
  slot: Slot,
  options: [Option, ...Option[]],
  status: Status,
  column?: Column,
): Field {
  if (!slot.many) return singleField(page, slot, options[0], status, column);
  const texts = column ?? columnFor(slot, () => options.map(({ text }) => text));
  const items = options.map((option) => singleField(page, slot, option, status, texts));
  const isPartial = isSeriesCutOff(page, options[0].node, (options.at(-1) as Option).node);
  const withheld: Field | undefined = isPartial
    ? { ...(items[0] as Field), status: 'uncertain', cause: 'The page is cut off among these values.' }
    : items.find((item) => !isDelivered(item));
  return {
    ...(withheld ?? (items[0] as Field)),
    value: withheld ? null : items.map(({ value }) => value as string),
    items,
  };
}

/** When a redesign joins a caption to its value, as in "Rent: €850", the slot drops it and so reads as before. */
export function withCaptionDropped(slot: Slot, { text }: Option): Slot {
  const caption = inlineCaption(text.slice(0, 60));
  const wasBeside = ({ signature }: Example): boolean =>
    !signature.captionInside && captionLikeness(signature.caption ?? '', caption ?? '') >= SAME_CAPTION;
  return caption && !slot.part && !slot.clean?.caption && slot.examples.some(wasBeside)
    ? { ...slot, clean: { ...slot.clean, caption } }
    : slot;
}

function fellowsOf(page: Page, slot: Slot, option: Option): Option[] {
  const targets = option.strict?.targets ?? locate(page, locatorFor(page, slot, [option]));
  return targets.flatMap((target) => optionAt(page, slot, target) ?? []).filter(({ text }) => text);
}

export function fieldOf(ranking: Ranking, strategy: Strategy): Field {
  const { inquiry, ranked, status } = ranking;
  const { page, slot } = inquiry;
  const [best] = ranked;
  const candidates = status === 'ok' ? [] : candidatesOf(ranking, strategy);
  if (!best || !isDelivered(ranking)) return emptyField(status, candidates);
  const option = representative(page, best);
  const [first = option, ...rest] = slot.many ? fellowsOf(page, slot, option) : [];
  return { ...deliver(page, withCaptionDropped(slot, option), [first, ...rest], status), candidates };
}
