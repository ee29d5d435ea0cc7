import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { absolutePath, find, select } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { LIMITS } from '../wrapper/index.ts';
import { parseDocument } from './parse.ts';

const read = async (source, xpath, options?) => {
  const page = await parseDocument(source, options);
  return find(page, xpath).map((target) => readTarget(page, target));
};
const windows1252 = (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('HTML', () => {
  test.each([
    ['UTF-8', Buffer.from('<p>Café 5 €</p>')],
    ['a byte-order mark', Buffer.from('\ufeff<meta charset="windows-1252"><p>Café 5 €</p>')],
    ['UTF-16', utf16('<p>Café 5 €</p>')],
    ['UTF-16, big-endian', utf16('<p>Café 5 €</p>').swap16()],
    ['Windows-1252 declared as Latin-1', windows1252('<meta charset="iso-8859-1"><p>Café 5 €</p>')],
    ['a late declaration', windows1252(`<!--${' '.repeat(3000)}--><meta charset="windows-1252"><p>Café 5 €</p>`)],
    ['CRLF and upper-case tags', Buffer.from('<HTML>\r\n<BODY><P>Café\r\n5 €</P>')],
  ])('is read with %s', async (_, bytes) => {
    expect(await read(bytes, '//p')).toEqual(['Café 5 €']);
  });

  test('in an undeclared encoding loses the characters that do not fit, until the encoding is named', async () => {
    const bytes = windows1252('<p>Café 5 €</p>');
    expect(await read(bytes, '//p')).toEqual(['Caf\ufffd 5 \ufffd']);
    expect(await read(bytes, '//p', { encoding: 'windows-1252' })).toEqual(['Café 5 €']);
  });

  test('may be gzipped, but not cut off or past the limit', async () => {
    const bytes = gzipSync('<p>Café</p>');
    expect(await read(bytes, '//p')).toEqual(['Café']);
    await expect(parseDocument(bytes.subarray(0, -9))).rejects.toThrow('damaged or cut off');
    await expect(parseDocument(gzipSync(Buffer.alloc(LIMITS.documentBytes + 1, ' ')))).rejects.toThrow('50 MB');
  });

  test.each(['%PDF-1.7\n', '\x89PNG\r\n\x1a\n\0\0'])('is not %j', async (start) => {
    await expect(parseDocument(Buffer.from(start, 'latin1'))).rejects.toThrow('binary file');
  });

  test('answers an XPath as a browser does', async () => {
    const html = `<div @click="x"><fb:like>like</fb:like><noscript><a>off</a></noscript><template><a>later</a></template>
      <a>on</a><svg><a>drawn</a></svg></div>`;
    expect(await read(html, '//A')).toEqual(['on']);
    expect(await read(html, "//*[local-name()='svg']")).toEqual(['drawn']);
    expect(await read(html, "//*[name()='fb:like']")).toEqual(['like']);
  });

  test('gives the same DOM node for two XPaths, in document order', async () => {
    const page = await parseDocument('<p id="a">1</p><b>2</b><p>3</p>');
    expect(select(page, '//p')[0]).toBe(select(page, '/html[1]/body[1]/p[1]')[0]);
    expect(select(page, '//b | //p | //@id').map((node) => node.nodeName)).toEqual(['p', 'id', 'b', 'p']);
  });

  test('has declarative shadow roots', async () => {
    const page = await parseDocument(`<div>a<template shadowrootmode="open"><b>in</b></template>b</div>
      <p><template shadowrootmode="closed">secret</template></p>`);
    expect(page.text).toBe('in ab');
    expect(
      absolutePath(
        page,
        page.nodes.find(({ tag }) => tag === 'b'),
      ),
    ).toBe('/html[1]/body[1]/div[1] >>> /b[1]');
  });
});

describe('XML', () => {
  test('resolves prefixes from the document, and reads CDATA', async () => {
    expect(await read('<feed><item xmlns:d="urn:d"><d:by><![CDATA[A <b>]]></d:by></item></feed>', '//d:by')).toEqual([
      'A <b>',
    ]);
  });

  test('is read in its declared encoding, and after blank lines', async () => {
    expect(await read(windows1252('<?xml version="1.0" encoding="windows-1252"?><a>5 €</a>'), '/a')).toEqual(['5 €']);
    expect(await read(utf16('\n<?xml version="1.0" encoding="UTF-16"?><a>5 €</a>'), '/a')).toEqual(['5 €']);
  });

  test.each([
    ['<list>\n  <a>\n  </b>\n</list>', 'line 3, column 6'],
    ['<list>\n<a b=1/></list>', 'line 2, column 6'],
    ['<list>\n<a>', 'line 2, column 3: unclosed tag: a'],
  ])('is refused with line and column: %j', async (xml, where) => {
    await expect(parseDocument(xml)).rejects.toThrow(where);
  });

  test('expands plain entities, and no others', async () => {
    const using = (entities, text) => `<!DOCTYPE list [${entities}]><list>${text}</list>`;
    expect(await read(using('<!ENTITY co "Caf&#233;">', '&co;'), '/list')).toEqual(['Café']);
    await expect(parseDocument(using('<!ENTITY x SYSTEM "other.txt">', '&x;'))).rejects.toThrow('is external');
    await expect(parseDocument(using('<!ENTITY a "x"><!ENTITY b "&a;&a;">', '&b;'))).rejects.toThrow('other entities');
    await expect(parseDocument(using(`<!ENTITY a "${'x'.repeat(2000)}">`, '&a;'.repeat(2000)))).rejects.toThrow(
      'limit',
    );
  });
});

describe('a mail', () => {
  const headers =
    'From: Shop <shop@example.org>\r\nSubject: =?utf-8?Q?Caf=C3=A9_<news>?=\r\nDate: Tue, 3 Mar 2026 23:30:00 -0500\r\n';

  test('gives its subject, sender and date, and plain text as paragraphs', async () => {
    const mail = windows1252(
      `${headers}Content-Type: text/plain; charset=windows-1252\r\n\r\nOne <b>\r\n5 €\r\n\r\nTwo\r\n`,
    );
    expect(await read(mail, '//dd')).toEqual([
      'Café <news>',
      'Shop <shop@example.org>',
      'Tue, 3 Mar 2026 23:30:00 -0500',
    ]);
    expect(await read(mail, '//p')).toEqual(['One <b> 5 €', 'Two']);
    expect(await read(mail, '//p[1]/text()')).toEqual(['One <b>', '5 €']);
  });

  test('is read in all of its legacy charset, in the subject too', async () => {
    const korean =
      'Content-Type: text/plain; charset=ks_c_5601-1987\r\nContent-Transfer-Encoding: base64\r\n\r\njGO55g==';
    const mail = Buffer.from(`Subject: =?euc-kr?B?jGO55g==?= =?euc-kr?Q?_=8Cc?=\r\n${korean}`);
    expect(await read(mail, '//dd | //p')).toEqual(['똠방 똠', '똠방']);
  });

  test('that is a saved page gives that page, with its address and without its frames', async () => {
    const part = (url, body) => `--b\r\nContent-Type: text/html\r\nContent-Location: ${url}\r\n\r\n${body}\r\n`;
    const parts = part('https://shop.example/teas', '<p>Tea') + part('https://ads.example/', '<p>Advert');
    const page = await parseDocument(`${headers}Content-Type: multipart/related; boundary=b\r\n\r\n${parts}--b--`);
    expect(page).toMatchObject({ text: 'Tea', url: 'https://shop.example/teas' });
  });

  test('is its HTML part when it has one', async () => {
    const part = (type, body) => `--b\r\nContent-Type: text/${type}; charset=utf-8\r\n\r\n${body}\r\n`;
    const mail = `${headers}Content-Type: multipart/alternative; boundary=b\r\n\r\n${part('plain', 'plain')}${part('html', '<p>riché</p>')}--b--`;
    for (const source of [mail, Buffer.from(mail), utf16(mail)]) expect(await read(source, '//p')).toEqual(['riché']);
  });
});

test.each([
  ['<?xml version="1.0"?><!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml"/>', 'html'],
  ['<!-- saved --><TABLE><tr><td>1', 'html'],
  ['Note: only text', 'html'],
  ['<rss version="2.0"/>', 'xml'],
  ['<?xml version="1.0"?><table/>', 'xml'],
])('tells the type of %s', async (source, kind) => {
  expect((await parseDocument(source)).kind).toBe(kind);
});

test.each([
  ['html', () => '<div>'.repeat(100_000), '512 levels'],
  ['xml', () => '<a>'.repeat(100_000), '512 levels'],
  ['html', () => '<br>'.repeat(LIMITS.nodes), '1000000 nodes'],
  ['html', () => '<p a b c d e f g h i>'.repeat(LIMITS.nodes / 10), '1000000 nodes'],
  ['xml', () => `<a>${'<?a?>'.repeat(LIMITS.nodes)}</a>`, '1000000 nodes'],
  ['xml', () => `<!DOCTYPE a [${'<!ENTITY a "b">'.repeat(100_000)}]><a/>`, '1000000 characters'],
  ['xml', () => `<a ${Array.from({ length: 1001 }, (_, at) => `a${at}=""`).join(' ')}/>`, '1000 attributes'],
  ['xml', () => 'x'.repeat(LIMITS.textLength + 1), '20 MB'],
  ['eml', () => `Subject: a\nContent-Type: text/html\n\n${'<div>'.repeat(100_000)}`, '512 levels'],
  ['html', () => 'x'.repeat(LIMITS.textLength + 1), '20 MB'],
  ['xml', () => new Uint8Array(LIMITS.documentBytes + 1), '50 MB'],
])('refuses %s past a limit, and names it (%#)', async (type, source, limit) => {
  await expect(parseDocument(source(), { type })).rejects.toThrow(limit);
});

test('a feed is not decoded by the charset of the HTML that it quotes', async () => {
  const quoted = '<d><![CDATA[<p></p><meta charset="iso-8859-1">]]></d><a>Grüße</a>';
  for (const start of ['', '<?xml version="1.0" encoding="UTF-8"?>']) {
    expect(await read(Buffer.from(`${start}<rss>${quoted}</rss>`), '//a')).toEqual(['Grüße']);
  }
});

test.each([
  ['8bit', 'Grüße'],
  ['quoted-printable', 'Gr=FC=DFe'],
])('a Latin-1 mail in %s keeps its accents once it is text', async (transfer, body) => {
  const headers = `Content-Type: text/plain;\r\n charset="iso-8859-1"\r\nContent-Transfer-Encoding: ${transfer}`;
  const mail = `Subject: Hello\r\n${headers}\r\n\r\n${body}\r\n`;
  for (const source of [mail, utf16(mail)]) expect(await read(source, '//p')).toEqual(['Grüße']);
});

test('a wrong kind of source or type is refused by name', async () => {
  await expect(parseDocument(new ArrayBuffer(4))).rejects.toThrow('a string or a Uint8Array');
  await expect(parseDocument('<a/>', { type: 'rss' })).rejects.toThrow('no document type "rss"');
});

test('a page too large to copy refuses a hand-written XPath', async () => {
  const page = await parseDocument('<p a b c d e f g h i>'.repeat(LIMITS.xpathNodes / 10));
  expect(() => select(page, '//p[@a]')).toThrow('600000 nodes');
});
