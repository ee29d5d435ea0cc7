import { getEncoding } from 'encoding-sniffer/sniffer';
import type { Page } from '../engine/index.ts';
import { readHtml } from './html.ts';
import { readXml } from './xml.ts';

export type DocumentType = 'html' | 'xml' | 'eml';

export interface ParseOptions {
  /** Told from the content when absent. */
  type?: DocumentType;
  /** The document's address, which relative links resolve against. */
  url?: string;
}

/** Reads HTML, XML or a mail into a page. It runs no script and fetches nothing. */
export async function parseDocument(source: Uint8Array | string, options: ParseOptions = {}): Promise<Page> {
  const text =
    typeof source === 'string'
      ? source.replace(/^\uFEFF/, '')
      : new TextDecoder(getEncoding(source, { defaultEncoding: 'utf-8' })).decode(source);
  const type = options.type ?? (text.startsWith('<?xml') ? 'xml' : 'html');
  return type === 'xml' ? readXml(text, options.url) : readHtml(text, options.url);
}
