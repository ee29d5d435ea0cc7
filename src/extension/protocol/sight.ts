import * as v from 'valibot';
import type { Extraction } from '../../wrapper/index.ts';

/** A document as a run finds it. */
export interface Sight {
  url: string;
  /** Differs from one load to the next. */
  document: number;
  isReloaded: boolean;
  isLoaded: boolean;
  /** The HTTP status, or 0 when the browser does not tell. */
  status: number;
  isBusy: boolean;
  isHidden: boolean;
  canScroll: boolean;
  extraction: Extraction;
  next: { address?: string; isDisabled: boolean; isScript: boolean };
  links: string[];
}

export const MoveSchema = v.picklist(['press', 'scroll', 'top']);
export type Move = v.InferOutput<typeof MoveSchema>;

/** Asks the page's own world to click the event's target. */
export const PRESS_EVENT = 'limpet-press';
