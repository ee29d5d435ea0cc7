import type { Address, Email } from 'postal-mime';
import { InputError } from '../common/errors.ts';
import { LIMITS } from '../wrapper/index.ts';
import { checkSize } from './bounds.ts';
import { decodeLosing } from './decode.ts';
import { isMailbox, mailStarts, unquoted } from './mailbox.ts';
import { MailParser } from './mime.ts';

const escapeHtml = (text: string): string => text.replace(/[&<]/g, (mark) => (mark === '&' ? '&amp;' : '&lt;'));

/** Text that is forwarded or names no charset meets Node 20's decoder, which leaves € and curly quotes as controls. */
const mendControls = (text: string): string =>
  text.replace(/[\x80-\x9f]/g, (code) => decodeLosing(Uint8Array.of(code.charCodeAt(0)), { encoding: 'windows-1252' }));

const ENCODED = /^content-transfer-encoding:\s*(?:base64|quoted-printable)|charset="?iso-2022/im;

/** The parser takes a string as UTF-8 bytes, so a part that is already text must no longer name another charset. */
const asUtf8 = (mail: string): string =>
  mail
    .split(/(?<=\n\r?\n)/)
    .map((headers) =>
      ENCODED.test(headers) ? headers : headers.replace(/^(content-type:[^:]*?charset="?)[\w-]+/im, '$1utf-8'),
    )
    .join('');

const senderOf = ({ name, address }: Address): string => (name && address ? `${name} <${address}>` : (address ?? name));

function headersOf({ subject, from, headers }: Email): string {
  // The date stays as it was written, in the sender's time zone.
  const fields = {
    Subject: subject,
    From: from && senderOf(from),
    Date: headers.find(({ key }) => key === 'date')?.value,
  };
  const rows = Object.entries(fields).map(([name, value]) =>
    value ? `<dt>${name}</dt><dd class="mail-${name.toLowerCase()}">${escapeHtml(value)}</dd>` : '',
  );
  return `<dl id="mail-headers">${rows.join('')}</dl>`;
}

/** A paragraph for each run of lines, with a text node for each line. */
function paragraphsOf(text: string): string {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return paragraphs.map((paragraph) => `<p>${escapeHtml(paragraph.trim()).replaceAll('\n', '<br>\n')}</p>`).join('\n');
}

function oneMail(source: Uint8Array | string): Uint8Array | string {
  if (!isMailbox(source)) return source;
  const { length } = mailStarts(source);
  if (length > 1) throw new InputError(`This is a mailbox of ${length} mails, and each is a page of its own.`);
  return unquoted(source);
}

/** A mail's HTML part, or else its plain text, and the headers that stand above it. A saved page has its address instead. */
export async function mailAsHtml(
  source: Uint8Array | string,
): Promise<{ body: string; headers?: string; url?: string }> {
  const [parser, own] = [new MailParser(), oneMail(source)];
  const mail = await parser.parse(typeof own === 'string' ? asUtf8(own) : own).catch((error: Error) => {
    throw new InputError(`The mail cannot be read: ${error.message}`);
  });
  if (!mail.subject && !mail.from && !mail.html && !mail.text) {
    throw new InputError('This is not a mail: it has no subject, sender or text.');
  }
  checkSize((mail.html || mail.text || '').length, LIMITS.textLength, 'a mail’s text');
  const body = mendControls(mail.html || paragraphsOf(mail.text ?? ''));
  const { location = '' } = parser;
  const isSavedPage = !mail.to && /^https?:/i.test(location) && URL.canParse(location);
  return isSavedPage ? { body, url: location } : { body, headers: mendControls(headersOf(mail)) };
}
