import { mean } from '../common/collections.ts';
import type { Page, PageNode } from '../page/page.ts';
import { textLength } from '../page/page.ts';
import type { Row, RowTarget } from '../page/rows.ts';
import { isPositional } from '../selectors/position.ts';
import type { Example, Fingerprint, Locator, Profile, Signature, Slot } from '../wrapper/index.ts';
import type { Veto } from './vetoes/veto.ts';
import type { Objection } from './vetting.ts';

/** A slot's value in one record, as the slot reads it. */
export interface Cell extends RowTarget {
  /** Collapsed, and cut to the slot's part. */
  readonly text: string;
  /** The slot has a part, and this is a node that lacks its marks, taken whole. */
  readonly whole: boolean;
  /** The selector found something else in its box, which gave way to it. */
  readonly isFollowed?: boolean;
  /** Why something else in its box may be the value. */
  readonly rival?: string;
}

/** How the slot's own locators find a column. */
export interface Stored {
  /** The first that finds anything in a record counts. */
  readonly locators: Locator[];
  /** The share of its records in which they find several values. */
  readonly ambiguity: number;
  /** Which of those several it is, from 0. */
  readonly rank: number;
  /** A newer locator finds other values. */
  readonly isShadowed: boolean;
}

/** A candidate for a slot: at most one cell in each record. On a page with no list, that is one cell. */
export interface Column {
  readonly cells: readonly [Cell, ...Cell[]];
  /** For a slot with many values on a page: all of them, of which the cell is the first. */
  readonly series?: readonly PageNode[];
  readonly stored?: Stored;
  /** 1 for what the search that found it was aiming at, and 0 for the farthest that it looks. */
  readonly nearness: number;
}

/** One of a slot's examples, as it relates to this page. */
export interface MatchedExample {
  readonly example: Example;
  readonly profile: Profile;
  readonly fingerprint: Fingerprint | undefined;
  /** From 0, a redesign, to 1, the template that the example was labelled on. */
  readonly sameTemplate: number;
  /** From 0, a page about something else, to 1, a page on which the example's text should stand again. */
  readonly sameContent: number;
}

/** Some records, and how closely to look at them. */
export interface Scope {
  readonly page: Page;
  /** The whole page as one record, or a sample of a list's records. */
  readonly rows: readonly Row[];
  /** The slots that are sought in them. */
  readonly slots: readonly Slot[];
  readonly vetoes: readonly Veto[];
  /** They are one of several sets of records, so fewer of their columns are looked at. */
  readonly isRough?: boolean;
}

/** The question of where one slot is in some records. */
export interface Query extends Scope {
  readonly slot: Slot;
  /** The examples whose template is most like this page's, the likest first. */
  readonly examples: readonly [MatchedExample, ...MatchedExample[]];
  /** What the slot's locators find. */
  readonly stored: readonly Column[];
  /** The page has one of the slot's non-values in place of a value. */
  readonly nonValue?: Column;
}

/** A column beside an example: what a signal measures. */
export interface Comparison extends MatchedExample {
  readonly query: Query;
  readonly column: Column;
  /** The column's most typical cell, and its signature beside the example's. */
  readonly cell: Cell;
  readonly was: Signature;
  readonly now: Signature;
  readonly nowProfile: Profile;
  /** Where the other slots were placed, when each was ranked by itself. */
  neighbours: readonly Neighbour[];
  /** What the vetoes last said of it, and beside which neighbours. */
  vetted: { neighbours: readonly Neighbour[]; objection: Objection | undefined } | undefined;
}

export interface Neighbour {
  readonly comparison: Comparison;
  readonly confidence: number;
}

/** Gathers columns that might be the slot's. */
export interface Search {
  (query: Query, matched: MatchedExample): Column[];
  /** Cached indexes of the page that it reads. Each is built in a step of its own, so that no step is long. */
  indexes?: ((page: Page) => unknown)[];
}

/** Whether the slot's locators find just this column. */
export const isOnlyMatch = ({ stored }: Column): boolean => stored !== undefined && stored.ambiguity <= 0.5;

/** Whether they lead to it themselves, with no need of a correction. */
export const isInPlace = (column: Column): boolean =>
  isOnlyMatch(column) && mean(column.cells, ({ isFollowed }) => Boolean(isFollowed)) <= 0.5;

/** Whether they find it by a name or a caption, and not by counting. */
export const isFoundByName = (column: Column): boolean =>
  isOnlyMatch(column) && !isPositional(column.stored?.locators[0] as Locator);

/** Whether the candidate has a trait that the example lacked. */
export const gained = ({ was, now }: Comparison, trait: number): boolean => Boolean(~was.traits & now.traits & trait);

export const lengthOfSeries = ({ series = [] }: Column): number =>
  series.reduce((sum, node) => sum + textLength(node), 0);
