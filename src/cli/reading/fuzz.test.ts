import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { damaged, madeOf, seeded, unlessRefused } from '../../common/fixtures/fuzz.ts';
import { splitMailbox } from '../../sources/mailbox.ts';
import { useFiles } from '../fixtures/files.ts';
import { listInputs } from './address-lists.ts';
import { loadCookies } from './cookie-file.ts';
import { readMail, startsIn } from './mailboxes.ts';
import { Pages } from './pages.ts';

const fileOf = useFiles();

/** A text's bytes, in each way that an editor or a shell saves it. */
const SAVING = fc
  .tuple(fc.constantFrom('\n', '\r\n'), fc.constantFrom(['', 'utf8'], ['\ufeff', 'utf8'], ['\ufeff', 'utf16le']))
  .map(([ending, [mark, encoding]]) => ({ ending, mark, encoding }));
const saved = (text, { ending, mark, encoding }) => Buffer.from(mark + text.replaceAll('\n', ending), encoding);

describe('a cookie file', () => {
  const COOKIES = fc
    .array(
      fc.record({
        name: madeOf([...'a_-#{['], 3).map((name) => `${name}id`),
        value: madeOf([...'a=%"# {é'], 5).map((value) => value && `${value}secret`),
        domain: fc.constantFrom('shop.example', '.shop.example', '127.0.0.1', '[::1]'),
        path: fc.constantFrom('/', '/a b'),
        expires: fc.constantFrom(-1, 1000, 2 ** 33),
        httpOnly: fc.boolean(),
        secure: fc.boolean(),
      }),
      { maxLength: 3 },
    )
    .map((cookies) => [
      ...cookies,
      { name: 'id', value: 'secret', domain: 'a.example', path: '/', expires: -1, httpOnly: false, secure: false },
    ]);
  const flag = (isSet) => (isSet ? 'TRUE' : 'FALSE');
  const lineOf = ({ name, value, domain, path, expires, httpOnly, secure }) =>
    (httpOnly ? '#HttpOnly_' : '') +
    [domain, flag(domain.startsWith('.')), path, flag(secure), Math.max(expires, 0), name, value].join('\t');
  const FORMAT = fc.constantFrom(
    (cookies) => `# Netscape HTTP Cookie File\n\n${cookies.map(lineOf).join('\n')}\n`,
    (cookies) => cookies.map(lineOf).join('\n'),
    (cookies) => JSON.stringify({ cookies, origins: [] }, null, 2),
    (cookies) => JSON.stringify(cookies),
  );

  test('gives back the cookies that have not expired, however it was saved', () =>
    fc.assert(
      fc.asyncProperty(COOKIES, FORMAT, SAVING, async (cookies, write, saving) => {
        const login = await loadCookies(fileOf(saved(write(cookies), saving)));
        expect(login.cookies).toMatchObject(cookies.filter(({ expires }) => expires !== 1000));
      }),
      seeded(150),
    ));

  test('that is damaged is read, or is refused without showing a value', () => {
    const file = fc.tuple(COOKIES, FORMAT).chain(([cookies, write]) => damaged(Buffer.from(write(cookies))));
    return fc.assert(
      fc.asyncProperty(file, async (bytes) => {
        const outcome = await loadCookies(fileOf(bytes)).catch((error) => error);
        if (outcome.cookies) return;
        expect(outcome.name).toBe('InputError');
        expect(outcome.message).not.toContain('secret');
      }),
      seeded(200),
    );
  });
});

// Nothing here is downloaded: the files list pages, and no other sitemaps.
const inputsOf = (bytes) => listInputs([fileOf(bytes)], new Pages({}), {});
const namedInputsOf = (bytes) => listInputs([], new Pages({}), { urls: [fileOf(bytes)] });

describe('a list of addresses', () => {
  const PATH = madeOf([...'a/?&=#%$é語[]', '$&', '[2]', '[9-1]'], 4).map((path) => `https://shop.example/${path}`);
  const RANGE = fc.record({
    from: fc.nat(12),
    length: fc.integer({ min: 1, max: 4 }),
    step: fc.integer({ min: 1, max: 30 }),
    width: fc.constantFrom(0, 3),
  });
  /** A line, and the addresses that it stands for. */
  const LINE = fc.oneof(
    fc.constantFrom('', '  ', '# https://shop.example/old', '  # é').map((line) => [line, []]),
    PATH.map((address) => [` ${address}\t`, [address]]),
    RANGE.map(({ from, length, step, width }) => {
      const numbers = Array.from({ length }, (_, at) => String(from + at * step).padStart(width, '0'));
      const addressOf = (page) => `https://shop.example/$&/${page}?a[]=1`;
      return [addressOf(`[${numbers[0]}-${numbers.at(-1)}${step > 1 ? `:${step}` : ''}]`), numbers.map(addressOf)];
    }),
  );
  const LIST = fc.array(LINE, { maxLength: 5 }).map((lines) => ({
    text: `${lines.map(([line]) => `${line}\n`).join('')}https://shop.example/last`,
    addresses: [...new Set(lines.flatMap(([, addresses]) => addresses)), 'https://shop.example/last'],
  }));

  test('gives each address and each page of a range once and in order, however it was saved', () =>
    fc.assert(
      fc.asyncProperty(LIST, SAVING, async ({ text, addresses }, saving) => {
        expect(await inputsOf(saved(text, saving))).toEqual(addresses);
      }),
      seeded(200),
    ));

  test('gives the exact pages of a range of numbers of any length, or is refused', () => {
    const number = madeOf(['0', '1', '9', '9'.repeat(20), '9'.repeat(400)], 2);
    const range = fc.tuple(
      number,
      number,
      fc.option(
        number.map((step) => `:${step}`),
        { nil: '' },
      ),
    );
    return fc.assert(
      fc.asyncProperty(range, async ([from, to, step]) => {
        const written = `[${from}-${to}${step}]`;
        const pages = (await unlessRefused(() => namedInputsOf(`https://shop.example/${written}`)))?.map((address) =>
          address.replace('https://shop.example/', ''),
        );
        if (!from || !to || /^:(0|$)/.test(step) || BigInt(from) > BigInt(to)) {
          expect(pages).toEqual([written]);
          return;
        }
        const length = (BigInt(to) - BigInt(from)) / BigInt(step.slice(1) || 1) + 1n;
        if (length > 100_000) expect(pages).toBeUndefined();
        else expect([BigInt(pages[0]), BigInt(pages.length)]).toEqual([BigInt(from), length]);
      }),
      seeded(300),
    );
  });
});

describe('a sitemap.xml', () => {
  const ADDRESSES = fc.uniqueArray(
    madeOf([...'a/?&=<é語'], 5).map((path) => new URL(`https://shop.example/${path}`).href),
    { minLength: 1, maxLength: 4 },
  );
  const ESCAPE = fc.constantFrom(
    (address) => address.replaceAll('&', '&amp;'),
    (address) => `\n  <![CDATA[${address}]]>\n`,
  );
  const PROLOG = fc.constantFrom(
    '',
    '<?xml version="1.0"?>\n',
    '<?xml version="1.0"?><?xml-stylesheet type="text/xsl" href="/map.xsl"?>\n<!-- Cached -->\n',
    '<!-- Made by <b>Mapper</b> -->\n',
  );
  const PICTURE = '<image:image><image:loc>https://shop.example/a.jpg</image:loc></image:image>';
  const SITEMAP = fc.tuple(ADDRESSES, ESCAPE, PROLOG).map(([addresses, escaped, prolog]) => {
    const entries = addresses.map((address) => `<url><loc>${escaped(address)}</loc>${PICTURE}</url>\n`);
    const root = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">';
    return { addresses, text: `${prolog}${root}\n${entries.join('')}</urlset>` };
  });

  test('gives its pages and not their pictures, packed or not', () =>
    fc.assert(
      fc.asyncProperty(SITEMAP, SAVING, fc.boolean(), async ({ text, addresses }, saving, isPacked) => {
        const bytes = saved(text, saving);
        expect(await inputsOf(isPacked ? gzipSync(bytes) : bytes)).toEqual(addresses);
      }),
      seeded(150),
    ));

  test('that is cut off is refused', () =>
    fc.assert(
      fc.asyncProperty(SITEMAP, fc.nat(), async ({ text }, cut) => {
        const rest = text.slice(0, 1 + (cut % (text.length - 1)));
        await expect(namedInputsOf(rest)).rejects.toMatchObject({ name: 'InputError' });
      }),
      seeded(100),
    ));

  test('that is damaged gives inputs or is refused', () =>
    fc.assert(
      fc.asyncProperty(
        SITEMAP.chain(({ text }) => damaged(Buffer.from(text))),
        async (bytes) => void (await unlessRefused(() => namedInputsOf(bytes))),
      ),
      seeded(200),
    ));
});

test('a mailbox on disk is split as one in memory, wherever its chunks end', () => {
  const CHUNK = 65_536;
  const mailOf = (body) => `From ana@shop.example Mon Mar  2 10:00:00 2026\nSubject: Hi\n\n${body}\n\n`;
  const body = madeOf(['>From ', 'From ', 'b 10:00:00', '\n', '\nTo: x', 'é語'], 6);
  return fc.assert(
    fc.asyncProperty(fc.nat(700), fc.array(body, { minLength: 1, maxLength: 6 }), async (short, bodies) => {
      const bytes = Buffer.from(['x'.repeat(CHUNK - short), ...bodies].map(mailOf).join(''));
      const [path, mails] = [fileOf(bytes), splitMailbox(bytes)];
      expect(mails.length).toBeGreaterThan(bodies.length);
      expect(await startsIn(path)).toHaveLength(mails.length);
      for (const [at, mail] of mails.entries()) expect(Buffer.compare(await readMail(path, at + 1), mail)).toBe(0);
    }),
    seeded(100),
  );
});
