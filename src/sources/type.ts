export const DOCUMENT_TYPES = ['html', 'xml', 'eml', 'json'] as const;

export type DocumentType = (typeof DOCUMENT_TYPES)[number];

const PROLOGUE = /^(?:\s|<\?[^>]*>|<!--[\s\S]*?-->)*/;
const ROOT = /^<(?:!doctype\s+)?([a-z_][\w:.-]*)([^>]*)/i;
/** What an HTML page, or a piece cut out of one, starts with. */
const HTML_ROOT =
  /^(?:html|head|body|meta|title|link|base|script|style|div|span|p|a|b|i|em|strong|font|center|br|hr|img|h[1-6]|ul|ol|li|dl|table|tbody|tr|form|pre|blockquote|figure|main|nav|header|footer|section|article|aside)$/i;
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:[[{"]|(?:-?[\d.]+\s*)?(?:,|\]\s*$)))/;
const HEADERS = /^(?:From .*\r?\n)?[\w-]+:/;
const MAIL_HEADER = /^(?:from|to|subject|received|return-path|delivered-to|mime-version|message-id):/im;

/** Tells a document's type from its first characters. XHTML is HTML, so that one wrapper reads both. */
export function typeOf(start: string): DocumentType {
  if (JSON_START.test(start)) return 'json';
  if (HEADERS.test(start) && MAIL_HEADER.test(start)) return 'eml';
  const [, root, attributes = ''] = ROOT.exec(start.replace(PROLOGUE, '')) ?? [];
  if (root?.toLowerCase() === 'html') return 'html';
  if (/^\s*<\?xml\s/.test(start) || attributes.includes('xmlns')) return 'xml';
  return root && !HTML_ROOT.test(root) ? 'xml' : 'html';
}

/** Whether a text starts as markup or a mail does, and not as a program, a picture or plain text. */
export const startsAsDocument = (start: string): boolean =>
  typeOf(start) === 'eml' ||
  /^<(?!svg\b)(?:!doctype|[a-z_])/i.test(start.replace(/^\s*<\?php/, 'php').replace(PROLOGUE, ''));

const TYPE_BY_ENDING = new Map<string, DocumentType>([
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['shtml', 'html'],
  ['rdf', 'xml'],
  ['xml', 'xml'],
  ['rss', 'xml'],
  ['atom', 'xml'],
  ['json', 'json'],
  ['jsonl', 'json'],
  ['ndjson', 'json'],
  ['jsonld', 'json'],
  ['geojson', 'json'],
  ['eml', 'eml'],
  ['mbox', 'eml'],
  ['mht', 'eml'],
  ['mhtml', 'eml'],
]);

/** The type that a file's name declares, if it does. */
export const typeByName = (name: string): DocumentType | undefined =>
  TYPE_BY_ENDING.get(/\.(\w+?)(?:\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '');
