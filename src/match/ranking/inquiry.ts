import type { Page, PageNode, Target } from '../../page/page.ts';
import type { Example, Locator, Signature, Sketch, Slot } from '../../wrapper/index.ts';

/** A place in the page that might hold a slot's value. */
export interface Option extends Target {
  /** Collapsed, and cut to the slot's part. */
  readonly text: string;
  /** The slot has a part, and this is a node that lacks its marks, taken whole. */
  readonly whole: boolean;
  /** Set when one of the slot's locators finds it. `alone`: that locator finds no other value. */
  readonly strict?: { locator: Locator; alone: boolean; targets: Target[] };
}

/** One of a slot's examples, as it relates to this page. */
export interface Precedent {
  readonly example: Example;
  readonly sketch: Sketch | undefined;
  /** From 0, a redesign, to 1, the template that the example was labelled on. */
  readonly sameTemplate: number;
  /** From 0, a page about something else, to 1, a page on which the example's text should stand again. */
  readonly sameContent: number;
}

/** The question of where one slot is in one page. */
export interface Inquiry {
  readonly page: Page;
  readonly slot: Slot;
  /** The examples whose template is most like this page's. */
  readonly precedents: readonly Precedent[];
  readonly strict: readonly Option[];
}

/** Where another slot was first placed, when each was ranked by itself. */
export interface Neighbour {
  readonly slot: Slot;
  readonly node: PageNode;
  readonly text: string;
  readonly place: number;
  readonly confidence: number;
}

/** An option beside an example: what a signal measures. */
export interface Comparison extends Precedent {
  readonly inquiry: Inquiry;
  readonly precedent: Precedent;
  readonly option: Option;
  /** 1 for what the search that found it was aiming at, and 0 for the farthest that it looks. */
  readonly nearness: number;
  readonly was: Signature;
  readonly now: Signature;
  neighbours: readonly Neighbour[];
}

export interface Found extends Target {
  readonly nearness?: number;
}

/** Gathers places that might hold the slot. */
export interface Search {
  (inquiry: Inquiry, precedent: Precedent): Found[];
  /** Cached indexes of the page that it reads. Each is built in a step of its own, so that no step is long. */
  indexes?: ((page: Page) => unknown)[];
}

export type Family = 'selector' | 'path' | 'names' | 'slot name' | 'captions' | 'text' | 'extent' | 'echoes' | 'joint';

/** One piece of evidence for or against an option. */
export interface Signal {
  readonly family: Family;
  /** Present when it speaks against an option. Fitting keeps a weight on its side of zero. */
  readonly against?: true;
  /** The size of weight that fitting draws it to, for evidence that is decisive but rare in the corpus. */
  readonly prior?: number;
  /** From 0 to 1. */
  measure(comparison: Comparison): number;
  /** What a high measure means, for someone who does not program. */
  reason: string | ((comparison: Comparison) => string);
}

/** Why an option must not be delivered unasked, however well it scores, or false. */
export type Doubt = (comparison: Comparison) => string | false;

/** Whether the option has a trait that the example lacked. */
export const gained = ({ was, now }: Comparison, trait: number): boolean => Boolean(~was.traits & now.traits & trait);
