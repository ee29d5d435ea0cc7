import type { PageNode } from './page.ts';

/** Page text that may name a value. */
export interface Caption {
  readonly node: PageNode;
  readonly text: string;
  /** From 0 for text that is likely another value, to 1 for text that the markup declares a caption. */
  readonly strength: number;
}

/** From this strength on, a caption is kept in the wrapper as text. Above it, it may anchor an XPath. */
export const LIKELY_CAPTION = 0.5;
export const SURE_CAPTION = 0.8;
/** Its punctuation, its tag or its class says that it is one. */
export const MARKED_CAPTION = 0.9;
export const LONGEST_CAPTION = 50;
