import PostalMime from 'postal-mime';
import { decodeLosing, isEncoding } from './decode.ts';

/** A part as the parser holds it. Its types leave this out. */
interface Part {
  content: ArrayBuffer | Uint8Array | null;
  contentType: { multipart: string | false; parsed: { value: string; params: { charset?: string } } };
  headers: { key: string; value: string }[];
}

const Parser = PostalMime as unknown as new () => Pick<PostalMime, 'parse'> & {
  collectNode(part: Part, alternative: unknown, isRelated: boolean): Promise<void>;
  isInlineTextNode(part: Part): boolean;
};

const ENCODED_WORD = /=\?([\w-]+)\?([bq])\?([^?\s]*)\?=/gi;

const isLegacy = (charset = ''): boolean => isEncoding(charset) && !/^(?:utf|(?:us-)?ascii)/i.test(charset);
const inUtf8 = (bytes: Uint8Array, encoding?: string): Uint8Array =>
  new TextEncoder().encode(decodeLosing(bytes, { encoding }));

function wordInUtf8(word: string, charset: string, kind: string, text: string): string {
  const isBase64 = /b/i.test(kind);
  if (
    !isLegacy(charset) ||
    (isBase64 && !/^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}(?:==)?|[A-Za-z\d+/]{3}=?)?$/.test(text))
  )
    return word;
  const binary = isBase64
    ? atob(text)
    : text.replaceAll('_', ' ').replace(/=([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number(`0x${hex}`)));
  const bytes = inUtf8(
    Uint8Array.from(binary, (character) => character.charCodeAt(0)),
    charset,
  );
  return `=?utf-8?B?${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}?=`;
}

/**
 * The mail parser, with two changes. Text goes through Limpet's decoder, since Node's own garbles Korean and
 * Windows-1252. And of related pages only the first is shown, since the others are its frames.
 */
export class MailParser extends Parser {
  /** The address that the page of an MHTML file was saved from. */
  location: string | undefined;
  #hasPage = false;

  override async collectNode(part: Part, alternative: unknown, isRelated: boolean): Promise<void> {
    const { value: type, params } = part.contentType.parsed;
    for (const header of part.headers) header.value = header.value.replace(ENCODED_WORD, wordInUtf8);
    if (part.contentType.multipart === 'related' && !isRelated) this.#hasPage = false;
    if (isRelated && type === 'text/html') {
      if (this.#hasPage) return;
      this.#hasPage = true;
      this.location ??= part.headers.find(({ key }) => key === 'content-location')?.value;
    }
    if (part.content && this.isInlineTextNode(part) && isLegacy(params.charset)) {
      part.content = inUtf8(new Uint8Array(part.content), params.charset);
      params.charset = 'utf-8';
    }
    await super.collectNode(part, alternative, isRelated);
  }
}
