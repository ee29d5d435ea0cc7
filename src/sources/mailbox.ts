/**
 * The line that opens each mail of an mbox file, before a header. The first may have anything after "From", and a
 * byte-order mark before it. The others must have a time or no more words, so that no sentence passes for one.
 */
const OPENING =
  /(?:^[^\n:]{0,8}From[^\n:][^\n]{0,400}|(?<=\n)From (?:[^\n]{0,300}\d:\d\d[^\n]{0,100}|-? ?\r?))\n(?=[\w-]{1,80}:)/g;
/** An opening and the header's name after it are never longer than this. */
export const LONGEST_OPENING = 500;

/** One character for each byte, so that an offset in the text is one in the file. */
const asText = (source: Uint8Array | string): string =>
  typeof source === 'string' ? source : new TextDecoder('latin1').decode(source);

/** The offsets at which mails start. */
export const mailStarts = (source: Uint8Array | string): number[] =>
  [...asText(source).matchAll(OPENING)].map(({ index }) => index);

export const isMailbox = (source: Uint8Array | string): boolean =>
  mailStarts(source.slice(0, LONGEST_OPENING))[0] === 0;

/** The mails of an mbox file, each for `parseDocument`. Any other file is its own only part. */
export function splitMailbox(bytes: Uint8Array): Uint8Array[] {
  const starts = isMailbox(bytes) ? mailStarts(bytes) : [0];
  return starts.map((start, at) => bytes.subarray(start, starts[at + 1]));
}

/** A mailbox puts one more `>` before each line of a mail that could pass for an opening. */
export function unquoted(mail: Uint8Array | string): Uint8Array | string {
  const quotes = /(?<=\n)>(?=>*From )/g;
  if (typeof mail === 'string') return mail.replace(quotes, '');
  const dropped = new Set([...asText(mail).matchAll(quotes)].map(({ index }) => index));
  return dropped.size ? mail.filter((_, at) => !dropped.has(at)) : mail;
}
