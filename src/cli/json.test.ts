import { afterAll, beforeAll, expect, test } from 'vitest';
import { listen, type Server } from '../../public/demo/server.ts';
import { BOOKS, snakeCase, withKeys } from '../match/fixtures/json.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, read, write } = useCommand();

let server: Server;
beforeAll(async () => {
  server = await listen((request, response) => {
    const from = Number(new URL(request.url, 'http://api.test').searchParams.get('after') ?? 0);
    const answer = { books: BOOKS.slice(from, from + 3), endCursor: from < 5 ? `${from + 3}` : null };
    const isJson = request.headers.accept.startsWith('application/json');
    response.writeHead(request.url === '/robots.txt' ? 404 : 200, {
      'content-type': isJson ? 'application/json' : 'text/html',
    });
    response.end(isJson ? JSON.stringify(answer) : '<h1>Browse this API</h1>');
  });
});
afterAll(() => server.close());

test('learns values that stand only in a page’s JSON, beside those that it shows', async () => {
  const page = ({ bookTitle, id, salePrice }) =>
    `<h1>${bookTitle}</h1><script>var book = {name: '${bookTitle}', note: 'Item ${id}.', price: ${salePrice}}</script>`;
  write('site/dune.html', page(BOOKS[0]));
  write('site/solaris.html', page(BOOKS[2]));
  const { err } = await limpet(
    'learn',
    'site/dune.html',
    '-e',
    'title=Dune',
    'id=7001',
    'price=9.990',
    '-o',
    'site/book.json',
  );
  expect(err).toMatch(/title .* h1\n.*\$\.book\.note\n.*\$\.book\.price/);
  expect(rowsIn(await limpet('extract', 'site/book.json', 'site', '-f', 'jsonl'))).toMatchObject([
    { title: 'Dune', id: '7001', price: '9.99' },
    { title: 'Solaris', id: '7003', price: '11.5' },
  ]);
});

test('reads a list from JSON when a column stands only there', async () => {
  const items = BOOKS.map(({ bookTitle }) => `<li>${bookTitle}</li>`).join('');
  write('list.html', `<h1>New</h1><ul>${items}</ul><script type="application/json">${JSON.stringify(BOOKS)}</script>`);
  await limpet('learn', 'list.html', '--list', '-e', 'heading=New', 'title=Dune', 'pages=412', '-o', 'list.json');
  expect(rowsIn(await limpet('extract', 'list.json', 'list.html', '-f', 'jsonl')).at(-1)).toMatchObject({
    heading: 'New',
    title: 'Hyperion',
    pages: '482',
  });
});

test('reads and repairs a folder of JSON files, from JSONPaths', async () => {
  write('answers/1.json', JSON.stringify({ books: BOOKS.slice(0, 4) }));
  write('answers/2.json', JSON.stringify({ data: withKeys(BOOKS.slice(4), snakeCase) }));
  await limpet(
    'learn',
    'answers/1.json',
    '--record',
    '$.books[*]',
    '-s',
    'title=@.bookTitle',
    'price=@.salePrice',
    '-o',
    'answers/books.json',
  );
  expect(rowsIn(await limpet('extract', 'answers/books.json', 'answers', '-f', 'jsonl'))).toHaveLength(8);
  await limpet('repair', 'answers/books.json', 'answers', '--write');
  expect(read('answers/books.json')).toContain('"$.data[*]"');
  expect((await limpet('check', 'answers/books.json', 'answers')).code).toBe(0);
});

test('follows an API’s cursor', async () => {
  const address = `${server.url}/books`;
  const paging = ['--next', '$.endCursor', '--parameter', 'after'];
  await limpet('learn', address, '--type', 'json', '--list', '-e', 'title=Dune', ...paging, '-o', 'api.json');
  const run = await limpet('extract', 'api.json', address, '--follow', '--delay', '0', '-f', 'jsonl');
  expect([run.code, rowsIn(run).map(({ title }) => title)]).toEqual([0, BOOKS.map(({ bookTitle }) => bookTitle)]);
});
