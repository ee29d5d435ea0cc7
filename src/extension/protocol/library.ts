import * as v from 'valibot';
import type { Wrapper } from '../../model/index.ts';
import { message } from './channel.ts';
import type { Damaged, Entry } from './saved.ts';

const id = v.string();

/** What only extension pages may ask of the background. */
export const LIBRARY_MESSAGES = {
  /** Every stored wrapper, or those for one address. */
  library: message({ url: v.optional(v.string()) }).gives<{ entries: Entry[]; damaged: Damaged[] }>(),
  revision: message({ id, revision: v.number() }).gives<Wrapper>(),
  /** Starts the content script in a tab, unless it runs there already. */
  inject: message({ tabId: v.number() }).gives<void>(),
};

export type LibraryMessages = typeof LIBRARY_MESSAGES;
