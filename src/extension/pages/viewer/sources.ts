import browser from 'webextension-polyfill';
import { InputError } from '../../../common/errors.ts';
import type { Page } from '../../../page/page.ts';
import { splitMailbox } from '../../../sources/mailbox.ts';
import { checkSize, parseDocument, typeByName } from '../../../sources/parse.ts';

export interface Opened {
  name: string;
  page: Page;
  /** When the file is a mailbox, its mails, and which of them the page is. */
  mailbox?: { mails: Uint8Array[]; at: number };
}

export async function openMail(name: string, mails: Uint8Array[], at: number): Promise<Opened> {
  return { name, page: await parseDocument(mails[at] as Uint8Array), mailbox: { mails, at } };
}

export async function openFile(file: File): Promise<Opened> {
  checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mails = splitMailbox(bytes);
  if (mails.length > 1) return openMail(file.name, mails, 0);
  return { name: file.name, page: await parseDocument(bytes, { type: typeByName(file.name) }) };
}

/** Runs in the tab. The browser has rewritten or flattened the document there, so its bytes are asked for again. */
async function fetchOwnDocument(): Promise<{ status: number; url: string; data: string }> {
  const response = await fetch(location.href, { cache: 'force-cache' });
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return { status: response.status, url: response.url, data: reader.result as string };
}

export async function openTab(tabId: number, url: string): Promise<Opened> {
  const results = await browser.scripting.executeScript({ target: { tabId }, func: fetchOwnDocument }).catch(() => []);
  const fetched = results[0]?.result as Awaited<ReturnType<typeof fetchOwnDocument>> | undefined;
  if (!fetched) throw new InputError(`The tab with ${url} cannot be read. Save its document and open the file here.`);
  if (fetched.status >= 400) throw new InputError(`${url} answered with status ${fetched.status}.`);
  const [header = '', base64 = ''] = fetched.data.split(',');
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const encoding = /charset="?([\w-]+)/i.exec(header)?.[1];
  return { name: fetched.url, page: await parseDocument(bytes, { url: fetched.url, encoding }) };
}
