import browser from 'webextension-polyfill';
import type { Wrapper } from '../../wrapper/index.ts';
import type { Sender } from '../protocol/channel.ts';
import { detailIn, matchesSite, matchesUrl, type Saved } from '../protocol/index.ts';
import { TAB_MESSAGES } from '../protocol/to-background.ts';

/** Who is asking, and what they may see and change. The browser fills in a sender, so a page cannot forge one. */

export const isOwnPage = ({ url }: Sender): boolean => Boolean(url?.startsWith(browser.runtime.getURL('')));

/** A frame of another origin is handed its own slots by the top frame, and sees nothing that is stored. */
const FRAME_MESSAGES = ['injectLabelling'];

export function admit(type: string, sender: Sender): void {
  if (isOwnPage(sender)) return;
  const allowed = sender.frameId === 0 ? Object.keys(TAB_MESSAGES) : FRAME_MESSAGES;
  if (!sender.tab || !allowed.includes(type)) throw new Error(`A script in a web page may not ask for "${type}".`);
}

export function tabIdOf({ tab }: Sender): number {
  if (tab?.id === undefined) throw new Error('This can only be asked from a tab.');
  return tab.id;
}

export const originOf = (url: string | undefined): string => URL.parse(url ?? '')?.origin ?? '';

/** The tab's address follows in-page navigation, but may already be another site's when the message arrives. */
export function tabUrlOf({ tab, url }: Sender): string {
  return (originOf(tab?.url) === originOf(url) ? tab?.url : url) ?? '';
}

/** A content script may change a wrapper from anywhere on its site, since that is how patterns are widened. */
export function editorOf(sender: Sender): (stored: Wrapper) => boolean {
  return ({ patterns }) => isOwnPage(sender) || matchesSite(patterns, tabUrlOf(sender));
}

/** The wrappers and detail wrappers for an address, or all of them for none. */
export function forUrl<Stored extends Saved>(all: Stored[], url: string | undefined): Stored[] {
  const each = [...all, ...all.flatMap(detailIn)];
  return url === undefined ? each : each.filter(({ wrapper }) => matchesUrl(wrapper.patterns, url));
}
