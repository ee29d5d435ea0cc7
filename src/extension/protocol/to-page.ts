import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Snapshot } from '../../crawl/snapshot.ts';
import type { Extraction, Wrapper } from '../../wrapper/index.ts';
import { answerOf, type Envelope, type Handlers, message, type ReplyOf, type RequestOf, serve } from './channel.ts';
import { CheckedWrapper } from './checked-wrapper.ts';
import { ChoicesSchema } from './choices.ts';
import { MoveSchema } from './moves.ts';
import { SavedSchema } from './saved.ts';

/** What the popup and the background ask of a tab. Its top frame, or the viewer, answers for all its frames. */
const PAGE_MESSAGES = {
  /** The document's address, which a file in the viewer lacks, its content type, and the wrapper chosen there. */
  describe: message({}).gives<{ url?: string; contentType: string; chosen?: string }>(),
  /** Opens the panel on `saved`; without it, on the tab's draft or else a new wrapper. */
  openPanel: message({ saved: v.optional(SavedSchema) }).gives<void>(),
  /** Extracts from the page as it is now, by the wrapper's own strategy and alpha. */
  check: message({ wrapper: CheckedWrapper }).gives<Extraction>(),
  /** Outlines the nodes at these full paths in place of any others, and scrolls to the first. `frame` is the slot's. */
  highlight: message({ paths: v.array(v.string()), frame: v.optional(v.string()) }).gives<void>(),
  /** These two compute the new wrapper, which the asker saves. */
  accept: message({ wrapper: CheckedWrapper, choices: v.optional(ChoicesSchema) }).gives<Wrapper>(),
  reject: message({ wrapper: CheckedWrapper, choices: ChoicesSchema }).gives<Wrapper>(),
  /** Answers at once, since the popup closes; then accepts the next click for the slot, or as a record, and saves. */
  pickByHand: message({
    saved: SavedSchema,
    child: v.optional(v.string()),
    slot: v.optional(v.string()),
  }).gives<void>(),
  /** What a run needs to know of the page. Nothing until it has been parsed. */
  survey: message({ wrapper: CheckedWrapper }).gives<Snapshot | undefined>(),
  /** Presses a control, or scrolls the wrapper's list. */
  move: message({ wrapper: CheckedWrapper, move: MoveSchema }).gives<number>(),
  /** The wrappers or the watching switch changed: ask for `wrappers` again. */
  refresh: message({}).gives<void>(),
};

export type PageMessages = typeof PAGE_MESSAGES;
export type PageHandlers = Handlers<PageMessages>;

export function askPage<Type extends keyof PageMessages>(
  tabId: number,
  type: Type,
  request: RequestOf<PageMessages[Type]>,
  frameId = 0,
): Promise<ReplyOf<PageMessages[Type]>> {
  const envelope: Envelope = { to: 'page', type, request };
  return answerOf(
    () => browser.tabs.sendMessage(tabId, envelope, { frameId }),
    'The page did not answer. Wait for it to load, then try again.',
  );
}

export function servePage(handlers: PageHandlers): void {
  serve('page', PAGE_MESSAGES, handlers);
}
