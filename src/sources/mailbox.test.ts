import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf, seeded, unlessRefused } from '../common/fixtures/fuzz.ts';
import { parseDocument, splitMailbox } from '../index.ts';

const mailOf = (body) =>
  `From a@example.org Thu Mar  5 10:00:00 2026\nSubject: Hi\n\n${body.replace(/^>*From /gm, '>$&')}\n\n`;

test('a mailbox is never read as its first mail alone', async () => {
  await expect(parseDocument(mailOf('a') + mailOf('b'))).rejects.toThrow('mailbox of 2 mails');
});

test('a byte-order mark does not hide the later mails', () => {
  expect(splitMailbox(Buffer.from(`\ufeff${mailOf('a')}${mailOf('b')}`))).toHaveLength(2);
});

test('a line that starts with "From" opens no mail, though the mailbox did not quote it', () => {
  expect(splitMailbox(Buffer.from(`${mailOf('a')}From now on\nNote: more\n`))).toHaveLength(1);
});

test('a mailbox gives back the mails that were put in it, with either line ending', async () => {
  const body = madeOf(['From ', 'b 10:00:00', '\n', '\nTo: x', '>', 'é語'], 8);
  const property = fc.asyncProperty(
    fc.array(body, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('\n', '\r\n'),
    async (bodies, ending) => {
      const mails = splitMailbox(Buffer.from(bodies.map(mailOf).join('').replaceAll('\n', ending)));
      const texts = await Promise.all(mails.map(async (mail) => (await parseDocument(mail)).text));
      expect(texts).toEqual(bodies.map((text) => `Subject Hi ${text}`.replace(/\s+/g, ' ').trim()));
    },
  );
  await fc.assert(property, seeded(200));
});

test('a damaged mail, saved page or gzip file is read or refused', async () => {
  const part = '--b\nContent-Type: text/html; charset=euc-kr\nContent-Location: https://a.example/\n\n<p>a\n';
  const mail = `Subject: =?big5?B?pKQ=?= =?koi8-r?Q?=F0?=\nContent-Type: multipart/related; boundary=b\n\n${part}${part}--b--`;
  const file = fc.constantFrom(Buffer.from(mail), gzipSync(mail));
  const property = fc.asyncProperty(
    file,
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 }),
    async (whole, damage) => {
      const bytes = Uint8Array.from(whole);
      for (const [at, byte] of damage) bytes[at % bytes.length] = byte;
      const page = await unlessRefused(() => parseDocument(bytes));
      if (!damage.length) expect(page.text).toBe('a');
    },
  );
  await fc.assert(property, seeded(300));
});
