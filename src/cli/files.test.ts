import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, spawn, read, write, folder } = useCommand();

const product = (name, price, weight = '300 g') => `<!doctype html><html lang="en"><title>${name} | Shop</title>
  <nav><a href="/">Home</a> <a href="/all">All products</a></nav>
  <main><h1 class="title">${name}</h1><p>Price: <span class="price">${price}</span></p>
  <dl>${weight && `<dt>Weight</dt><dd>${weight}</dd>`}<dt>Depth</dt><dd>9 cm</dd><dt>Height</dt><dd>9 cm</dd></dl></main>`;
const redesigned = product('Blue Mug', '€12.50').replace(
  '<span class="price">€12.50</span>',
  '<b><i class="cost">€12.50</i></b>',
);
const jsonl = (...args) => limpet('extract', 'shop.json', ...args, '--format', 'jsonl');

beforeAll(async () => {
  write('mug.html', product('Blue Mug', '€12.50'));
  write('changed.html', redesigned);
  write('gone.html', product('Red Jug', '€20.00', ''));
  const learnt = await limpet(
    'learn',
    'mug.html',
    '-e',
    'title=Blue Mug',
    'price=€12.50',
    'weight=300 g',
    '--as',
    'price=number',
  );
  expect(learnt).toMatchObject({ code: 0, err: expect.stringContaining('“12.5”') });
  write('shop.json', learnt.out);
});

describe('extract', () => {
  test('writes CSV with each row’s source and status', async () => {
    expect(await spawn('extract', 'shop.json', 'mug.html')).toEqual({
      code: 0,
      out: '\ufefftitle,price,weight,source,status\r\nBlue Mug,12.5,300 g,mug.html,ok\r\n',
      err: '1 record from 1 page.\n',
    });
  });

  test('does not write CSV under the name of another format', async () => {
    const run = await spawn('extract', 'shop.json', 'mug.html', '--output', 'rows.xls');
    expect(run).toMatchObject({ code: 2, err: expect.stringContaining('and not xls') });
  });

  test('reads standard input', async () => {
    const run = spawn('extract', 'shop.json', '-', '--no-provenance', '--format', 'jsonl');
    run.child.stdin.end(product('Cup', '€3.00'));
    expect(rowsIn(await run)).toEqual([{ title: 'Cup', price: 3, weight: '300 g' }]);
  });

  test('keeps the order of a folder across threads, and goes on past a bad file', async () => {
    const names = Array.from({ length: 80 }, (_, at) => `Mug number ${at}`);
    for (const [at, name] of names.entries()) write(`many/${at}.html`, product(name, '€12.50'));
    write('many/50.xml', '<list>\n<a></list>');
    write('many/3_files/advert.html', '<p>Buy');
    const run = await spawn('extract', 'shop.json', 'many', '--jobs', '2', '--format', 'jsonl');
    expect(rowsIn(run).map(({ title }) => title)).toEqual(names);
    expect(run).toMatchObject({
      code: 1,
      err: expect.stringMatching(/50.xml: The XML is malformed at line 2.*\n80 records from 80 pages; 1 page failed/),
    });
  });

  test('reads a mirror’s pages under any name, and says what it passes over', async () => {
    write('mirror/a.html.gz', gzipSync(product('Cup', '€3.00')));
    write('mirror/b.php', product('Jug', '€4.00'));
    write('mirror/c.html?page=4', product('Pot', '€5.00'));
    write('mirror/d.php.gz', gzipSync(product('Pan', '€6.00')));
    write('mirror/logo.svg', '<svg/>');
    write('mirror/source.php', '<?php echo 1 ?><p>');
    const run = await jsonl('mirror');
    expect(rowsIn(run).map(({ title }) => title)).toEqual(['Cup', 'Jug', 'Pot', 'Pan']);
    expect(run).toMatchObject({ code: 0, err: expect.stringMatching(/passed over 2 files.*logo.svg, source.php/) });
  });

  test('reads each mail of a mailbox as a page, across threads and the pieces that it is scanned in', async () => {
    const names = Array.from({ length: 60 }, (_, at) => `Mug number ${at}`);
    const mail = (name, at) =>
      `From - Thu Mar  5 10:00:00 2026\nSubject: News\nContent-Type: text/html\n\n${product(name, '€1.00')}${' '.repeat(97 * at)}\n\n`;
    write('mail/Inbox', names.map(mail).join(''));
    const rows = rowsIn(await jsonl('mail', '--jobs', '2'));
    expect(rows.map(({ title }) => title)).toEqual(names);
    expect(rowsIn(await jsonl(rows[7].source))).toMatchObject([{ title: names[7], source: 'mail/Inbox#8' }]);
    expect((await jsonl('mail/Inbox#61')).err).toContain('holds 60 mails');
  });

  test('gives a repaired value with status 0, and a missing one with status 1', async () => {
    expect(await jsonl('changed.html')).toMatchObject({ code: 0, out: expect.stringMatching(/12.5.*"repaired"/) });
    const run = await jsonl('gone.html', '--review', 'review.json');
    expect([run.code, rowsIn(run)[0].weight]).toEqual([1, null]);
    expect(JSON.parse(read('review.json'))).toMatchObject([{ source: 'gone.html', slot: 'weight' }]);
  });

  test('keeps the last good file when nothing was read, and never writes over what it reads', async () => {
    write('out.csv', 'yesterday');
    expect(await spawn('extract', 'shop.json', 'absent.html', '-o', 'out.csv')).toMatchObject({
      code: 1,
      err: expect.stringContaining('No such file'),
    });
    expect(read('out.csv')).toBe('yesterday');
    expect((await limpet('extract', 'shop.json', 'mug.html', '-o', './shop.json')).code).toBe(2);
  });

  test('refuses a 300 MB file by its size', async () => {
    write('huge.html', '');
    truncateSync(join(folder, 'huge.html'), 300e6);
    expect(await jsonl('huge.html')).toMatchObject({ code: 1, err: expect.stringContaining('limit of 50 MB') });
  });

  test('reads a wrapper saved as UTF-16 with CRLF', async () => {
    write('wide.json', Buffer.from(`\ufeff${read('shop.json').replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect(await limpet('extract', 'wide.json', 'mug.html')).toEqual(await limpet('extract', 'shop.json', 'mug.html'));
  });
});

test('check reports each slot, and counts a repaired one as drift', async () => {
  expect((await limpet('check', 'shop.json', 'mug.html')).code).toBe(0);
  const { code, out } = await limpet('check', 'shop.json', 'mug.html', 'changed.html', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    healthy: false,
    slots: [
      { status: 'ok' },
      { name: 'price', status: 'repaired', source: 'changed.html', counts: { ok: 1, repaired: 1 } },
      { status: 'ok' },
    ],
  });
});

test('repair changes the wrapper only with --write, after which both layouts are healthy', async () => {
  write('copy.json', read('shop.json'));
  expect(await limpet('repair', 'copy.json', 'changed.html')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/price: repaired\n +old .*price.*\n +new .*\n +· /),
  });
  expect(read('copy.json')).toBe(read('shop.json'));
  expect((await limpet('repair', 'copy.json', 'changed.html', '--write')).code).toBe(0);
  expect((await limpet('check', 'copy.json', 'mug.html', 'changed.html')).code).toBe(0);
});

describe('learn', () => {
  test('shows the choices for an ambiguous value, and takes one with --pick', async () => {
    expect(await limpet('learn', 'mug.html', '-e', 'height=9 cm')).toMatchObject({
      code: 2,
      out: '',
      err: expect.stringMatching(/1\. .*“Depth”\n +2\. .*“Height”/),
    });
    const { out } = await limpet('learn', 'mug.html', '-e', 'height=9 cm', '--pick', 'height=2');
    expect(JSON.parse(out).slots[0].locators[0].xpath).toContain('Height');
  });

  test.each([
    [['--selector', 'title=h1.title', "price=//span[@class='price']"], '“€12.50”'],
    [['--from', 'schema.json'], '“€12.50”'],
    [['--from-csv', 'friday.csv'], '“colour” is not placed'],
  ])('adopts a scraper with %j', async (args, words) => {
    const fields = [
      ['title', 'h1'],
      ['price', '.price'],
    ].map(([name, selector]) => ({ name, selector, type: 'text' }));
    write('schema.json', JSON.stringify({ name: 'old', baseSelector: 'main', fields }));
    write('friday.csv', '\ufefftitle;price;colour\r\nBlue Mug;€12.50;teal\r\n');
    expect(await limpet('learn', 'mug.html', ...args, '-o', 'adopted.json')).toMatchObject({
      code: 0,
      err: expect.stringContaining(words),
    });
    const run = await limpet('extract', 'adopted.json', 'mug.html', '-f', 'jsonl', '--no-provenance');
    expect(rowsIn(run)).toEqual([{ title: 'Blue Mug', price: '€12.50' }]);
  });

  test('keeps a page’s control codes off the terminal', async () => {
    write('codes.html', '<h1>Mug \x1b]0;title\x07 \u202e</h1>');
    const { err } = await limpet('learn', 'codes.html', '-e', 'title=Mug \x1b]0;title\x07 \u202e');
    expect(err).toContain('Mug \\u001b]0;title\\u0007 \\u202e');
  });
});

test.each([
  [['extract', 'mug.html', 'shop.json'], 'mug.html: This file is not valid JSON'],
  [['extract', 'absent.json', 'mug.html'], 'absent.json: No such file'],
  [['extract', 'shop.json', 'mug.html', '--format', 'pdf'], 'csv'],
  [['extract', 'shop.json', 'mug.html', '-o', 'no/such.csv'], 'no/such.csv'],
  [['export', 'shop.json'], '--to'],
  [['learn', 'mug.html', '-e', 'colour=green'], 'does not hold colour=“green”'],
  [['learn', 'mug.html'], '--example'],
  [['exctract'], 'Did you mean extract?'],
])('%j is a bad call', async (args, message) => {
  expect(await limpet(...args)).toEqual({ code: 2, out: '', err: expect.stringContaining(message) });
});

test.each([
  [{ rules: [{ kind: 'pattern', pattern: '(' }] }, 'The pattern ( is not valid'],
  [{ locators: [{ xpath: '//h1[' }] }, 'The XPath //h1[ is not valid'],
])('a wrapper edited to %j is refused before any page is read', async (edit, message) => {
  const wrapper = JSON.parse(read('shop.json'));
  write('edited.json', JSON.stringify({ ...wrapper, slots: [{ ...wrapper.slots[0], ...edit }] }));
  expect(await limpet('extract', 'edited.json', 'mug.html')).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining(message),
  });
});

test('--encoding is the CSV’s when there is one, and not the page’s', async () => {
  write('teas.html', '<ul><li>Café crème</li><li>Müller’s rooibos</li><li>Thé vert</li></ul>');
  write('teas.csv', Buffer.from('name\nCafé crème\nMüller\x92s rooibos\nThé vert\n', 'latin1'));
  const { code, err } = await limpet('learn', 'teas.html', '--from-csv', 'teas.csv', '--encoding', 'windows-1252');
  expect([code, err]).toEqual([0, expect.stringContaining('“Café crème” (in 3 of 3)')]);
});
