import { mean } from '../../common/collections.ts';
import { isElement, type Page } from '../../page/page.ts';
import { absolutePath } from '../../page/path.ts';
import type { Row, RowTarget } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { count } from '../../text/phrases.ts';
import type { Label, LearnSpec } from '../../wrapper/index.ts';
import { clicked, type Place } from '../occurrences.ts';
import type { DeclaredKind } from './kinds.ts';

/** A whole wrapper, ready for `learn`. */
export interface Suggestion extends LearnSpec {
  /** `facts` is a table of captioned values, such as a product's specifications. */
  kind: 'list' | 'facts' | DeclaredKind;
  /** How many records it reads from its page. */
  records: number;
}

/** What a suggestion is, in a few words: "List of 20 records". */
export function describeSuggestion({ kind, records }: Pick<Suggestion, 'kind' | 'records'>): string {
  if (kind === 'list') return `List of ${count(records, 'record')}`;
  return kind === 'facts' ? 'Table of facts' : kind.charAt(0).toUpperCase() + kind.slice(1);
}

/** A column of some records, with at most one cell in each. */
export interface SuggestedColumn {
  cells: [RowTarget, ...RowTarget[]];
  /** Each cell is the first of several values, as a record's tags are. */
  many?: boolean;
  /** Its name, where the way that it was found tells. */
  name?: string;
  /** The records in which it may be labelled, if not all that have it. */
  examples?: Row[];
  /** A record in which it is built otherwise, and so needs a label of its own. */
  odd?: Row;
}

/** The share of the records that a column must fill. */
export const LEAST_FILLED = 0.3;
/** How many of a slot's many values are labelled. */
export const LABELLED_VALUES = 4;
/** A text with one of these traits is not proposed as a value. */
export const UNSEEN = Trait.hidden | Trait.offscreen | Trait.control;

/** The label that a click on a value would make. */
export function labelAt(page: Page, slot: string, { node, attribute, range }: Place): Label {
  const isExact = attribute || range || !isElement(node) || !page.cues.layout;
  return {
    slot,
    xpath: absolutePath(page, isExact ? node : clicked(node)),
    ...(attribute && { attribute }),
    ...(range && { range }),
  };
}

export const isMost = <Item>(items: readonly Item[], fits: (item: Item) => boolean): boolean => mean(items, fits) > 0.5;

/** The first of the items with the highest score, unless that is under `least`. */
export function best<Item>(
  items: Item[],
  scoreOf: (item: Item, at: number) => number,
  least = -Infinity,
): Item | undefined {
  const [first] = items.map((item, at) => ({ item, score: scoreOf(item, at) })).sort((a, b) => b.score - a.score);
  return first && first.score >= least ? first.item : undefined;
}

/** The sum of the weights of the signs that hold. */
export const weighed = <Sign extends string>(
  weights: Record<Sign, number>,
  signs: Record<Sign, number | boolean>,
): number => (Object.keys(weights) as Sign[]).reduce((sum, sign) => sum + weights[sign] * Number(signs[sign]), 0);
