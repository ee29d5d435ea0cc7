import type { Wrapper } from '../wrapper/index.ts';
import { RunEnd } from './ending.ts';
import type { Snapshot } from './snapshot.ts';

/**
 * `on` brings the last of the records to the top of the view, or goes on past it. `show` brings the first into view.
 * `up` and then `end` leave the bottom and come back to it.
 */
export const SCROLLS = ['top', 'on', 'show', 'up', 'end'] as const;
export type Scroll = (typeof SCROLLS)[number];

/** Holds one page at a time. A tab that runs no scripts has no `press` and no `scroll`. */
export interface Tab {
  /** Once this has resolved, `look` no longer shows the page that was there before. */
  load(address: string): Promise<void>;
  /** Undefined while it holds nothing that can be read yet. */
  look(wrapper: Wrapper): Promise<Snapshot | undefined>;
  /** The paths here are of the last snapshot. */
  press?(path: string): Promise<void>;
  /** Gives how many of these records, from the first, are then in view or above it. */
  scroll?(how: Scroll, records: string[]): Promise<number>;
}

/** How a run reaches pages: by plain requests, through Playwright or in the user's own browser. */
export interface Driver {
  list: Tab;
  /** As many as there may be detail pages loading at once. */
  details: Tab[];
  /** Whether the run may go to an address. Without this, it stays on the sites of its starts and its detail wrapper. */
  allows?(address: string): boolean;
}

export const isTransientStatus = (status: number): boolean => status >= 500 || status === 408 || status === 429;

/** A page that could not be read. Any error from a tab counts as one, and this says more about it. */
export class PageError extends RunEnd {
  readonly status?: number;
  /** Where a press led. */
  readonly address?: string;
  /** Whether another try may go better. */
  readonly isTransient: boolean;

  constructor(
    cause: string,
    { status, address, isTransient = false }: Partial<Pick<PageError, 'status' | 'address' | 'isTransient'>> = {},
  ) {
    super('unreadable', cause);
    this.status = status;
    this.address = address;
    this.isTransient = isTransient;
  }
}

export const statusError = (status: number, address?: string): PageError =>
  new PageError(`The server answered ${status}.`, { status, address, isTransient: isTransientStatus(status) });
