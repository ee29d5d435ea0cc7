import { describe, expect, test } from 'vitest';
import { adoptScraper, ENDINGS, matchCss, parseDocument, reviewInRun, startsFrom } from '../index.ts';
import { CASES, siteOf } from './fixtures/cases.ts';
import { browserDriver, FakeClock, ORIGIN, plainDriver, run, START } from './fixtures/drivers.ts';
import { html, listPage, listWrapper, names, next, part, partPage, partsOf, range } from './fixtures/lists.ts';

const DRIVERS = { 'plain requests': plainDriver, 'a browser': (site) => browserDriver(site, new FakeClock()) };

describe.each(Object.entries(DRIVERS))('through %s', (_, driverFor) => {
  test.each(Object.entries(CASES))('%s', async (_, each) => {
    const { page, control, details, rows, weights, ending = 'last', cause = '', repeats = 0 } = each;
    const wrapper = await listWrapper(START, page(1, 0), { control, details });
    const outcome = await run(wrapper, driverFor(siteOf(each)));
    expect(outcome).toMatchObject({ names: rows, ending, repeats, complete: ENDINGS[ending].complete });
    expect(outcome.cause ?? '').toContain(cause);
    if (weights) expect(outcome.table.map(({ weight }) => weight)).toEqual(weights);
  });
});

const ordinary = CASES['an ordinary list'];
const wrapperOf = (options) => listWrapper(START, ordinary.page(1), options);

function logged(site, clock) {
  const requests = [];
  const driver = plainDriver((path) => {
    requests.push([path, clock?.now()]);
    return site(path);
  });
  return { driver, requests, paths: () => requests.map(([path]) => path) };
}

test('waits the delay before each page, and longer before each retry', async () => {
  const clock = new FakeClock();
  const { driver, requests } = logged(siteOf(CASES['a page that fails']), clock);
  const { notes } = await run(await wrapperOf(), driver, { clock, delay: 1.5 });
  expect(requests.map(([, at]) => at)).toEqual([0, 1500, 3000, 4500, 6500, 10_500]);
  expect(notes).toEqual(Array(3).fill('The server answered 503. Trying again.'));
});

test('ends at the page limit only if there are more pages', async () => {
  const within = (maxPages) => wrapperOf().then((wrapper) => run(wrapper, plainDriver(siteOf(ordinary)), { maxPages }));
  expect(await within(3)).toMatchObject({ ending: 'limit', complete: false, names: names(9) });
  expect(await within(4)).toMatchObject({ ending: 'last', complete: true });
});

test('Stop keeps the rows whose detail pages were still to come', async () => {
  const stop = new AbortController();
  const site = siteOf(ordinary);
  const stopping = (path) => {
    if (path === '/part/5') stop.abort();
    return site(path);
  };
  const outcome = await run(await wrapperOf({ details: true }), browserDriver(stopping, new FakeClock()), {
    signal: stop.signal,
  });
  expect(outcome).toMatchObject({ ending: 'stopped', names: names(6), details: { due: 6, read: 4 } });
  expect(outcome.table.map(({ status }) => status).slice(3)).toEqual(['ok', 'detail failed', 'detail failed']);
});

test('an error of the caller’s is not taken for a page’s', async () => {
  const onPage = () => Promise.reject(new Error('The disk is full.'));
  await expect(run(await wrapperOf(), plainDriver(siteOf(ordinary)), { onPage })).rejects.toThrow('The disk is full.');
});

test('stays on its own site', async () => {
  const page = () =>
    listPage(
      [part(1), part(2).replace('/part', 'https://other.example/part')],
      next(2).replace('/list', '//other.example/list'),
    );
  const { driver, paths } = logged(siteOf({ page }));
  const outcome = await run(await wrapperOf({ details: true }), driver);
  expect(outcome).toMatchObject({ ending: 'elsewhere', details: { failed: 1 } });
  expect(paths()).toEqual(['/list?page=1', '/part/1']);
});

test.each([
  ['a button', '<button>Load more</button>', 'scripted'],
  ['a script’s link', next(3).replace(/href="[^"]*"/, 'href="javascript:go(3)"'), 'scripted'],
  ['a script’s route', next(3).replace(/href="[^"]*"/, 'href="#/3"'), 'scripted'],
  ['a change of fragment', next('2#p=3'), 'scripted'],
  ['a link that does nothing', next(3).replace(/href="[^"]*"/, 'href="javascript:void(0)"'), 'last'],
])('without a browser, Next as %s ends as %3$s', async (_, control, ending) => {
  const page = (at) => listPage(partsOf(at), at === 1 ? next(2) : control);
  expect(await run(await wrapperOf(), plainDriver(siteOf({ page })))).toMatchObject({ ending, names: names(6) });
});

test('a first page with no Next is the last only if its total says so', async () => {
  const alone = async (above) =>
    run(
      await wrapperOf(),
      plainDriver(() => listPage(partsOf(1), '', above)),
    );
  expect((await alone('')).ending).toBe('lost');
  expect((await alone('<p>3 results for “part”</p>')).ending).toBe('last');
});

test('other rows of numbers, and other counts, are not the list’s', async () => {
  const sizes = `<aside><b>1</b> ${[2, 3, 4].map((n) => `<a href="/list?page=1&size=${n}">${n}</a>`).join(' ')}</aside>`;
  const above = `${sizes}<p>Rated 4 of 5</p><p>Search our 5,000 products</p><p>About 90 results</p><button>Show more</button>`;
  const page = (at) => listPage(partsOf(at), at < 3 ? next(at + 1) : '<a href="#top">Up</a>', above);
  expect(await run(await wrapperOf(), plainDriver(siteOf({ page })))).toMatchObject({
    ending: 'last',
    names: names(9),
  });
});

test('a detail page is read once for the records that share it, and tried again when it is refused', async () => {
  const page = () => listPage([part(1), part(2), part(3).replace('/part/3', '/part/1#reviews')]);
  const site = siteOf({ page });
  const answers = [503, html('<h1>Too many requests</h1>', ''), partPage(2)];
  const { driver, paths } = logged((path) => (path === '/part/2' ? answers.shift() : site(path)));
  const { table } = await run(await wrapperOf({ details: true, kind: 'none' }), driver);
  expect(table.map(({ weight }) => weight)).toEqual(['100 g', '200 g', '100 g']);
  expect(paths().filter((path) => path === '/part/1')).toHaveLength(1);
});

test('records that enter one page at different places get none of its values, unless a script routes them', async () => {
  const wrapper = await wrapperOf({ details: true, kind: 'none' });
  const site = (prefix) => (path) =>
    path === '/all'
      ? (tab) => (tab.source = partPage(tab.url.at(-1)))
      : listPage(partsOf(1)).replaceAll('/part/', prefix);
  const weights = async (prefix) =>
    (await run(wrapper, browserDriver(site(prefix), new FakeClock()))).table.map(({ weight }) => weight);
  expect(await weights('/all#p')).toEqual([null, null, null]);
  expect(await weights('/all#/part/')).toEqual(['100 g', '200 g', '300 g']);
});

test('the review list numbers records through the run, and names their page', async () => {
  const wrapper = await wrapperOf({ details: true });
  const details = { '/part/8': 404, '/part/11': partPage(11).replace(/<dl>.*<\/dl>/, '') };
  const review = [];
  const onPage = (reading, row) => void review.push(...reviewInRun(wrapper, reading, row));
  await run(wrapper, plainDriver(siteOf({ ...ordinary, details })), { onPage });
  expect(review).toMatchObject([
    { source: `${ORIGIN}/list?page=3`, record: 8, status: 'detail failed' },
    { source: `${ORIGIN}/part/11`, record: 11, slot: 'weight' },
  ]);
});

describe('a sitemap', () => {
  async function imported(source, startUrl, pager) {
    const parents = pager ? ['_root', 'pages'] : ['_root'];
    const selectors = [
      ...(pager
        ? [{ id: 'pages', type: 'SelectorLink', parentSelectors: parents, selector: pager, multiple: true }]
        : []),
      { id: 'record', type: 'SelectorElement', parentSelectors: parents, selector: 'li.part', multiple: true },
      { id: 'name', type: 'SelectorText', parentSelectors: ['record'], selector: '.name' },
    ];
    const page = await parseDocument(source, { url: START });
    return adoptScraper(page, JSON.stringify({ _id: 'parts', startUrl, selectors }), { css: matchCss }).wrapper;
  }

  test.each([
    'a pager of numbers only',
    'numbers in blocks, with “…” to the next',
    'two like arrows',
    'four like arrows',
  ])('is followed through %s', async (name) => {
    const wrapper = await imported(CASES[name].page(1), [START], '.pager a');
    expect(await run(wrapper, plainDriver(siteOf(CASES[name])))).toMatchObject({
      complete: true,
      names: CASES[name].rows,
    });
  });

  test.each([[undefined], ['.pager a']])('keeps its range of starts, with the pager %s', async (pager) => {
    const wrapper = await imported(ordinary.page(1), [`${ORIGIN}/list?page=[1-4]`], pager);
    const { driver, paths } = logged(siteOf(ordinary));
    expect(await run(wrapper, driver, { urls: startsFrom(wrapper, START) })).toMatchObject({
      complete: true,
      names: names(12),
    });
    expect(paths()).toEqual(range(1, 4).map((n) => `/list?page=${n}`));
  });

  test('goes on past a start that fails, and names it', async () => {
    const wrapper = await imported(ordinary.page(1), [`${ORIGIN}/list?page=[1-4]`]);
    const outcome = await run(wrapper, plainDriver(siteOf(CASES['a page that fails'])), {
      urls: startsFrom(wrapper, START),
    });
    expect(outcome).toMatchObject({ complete: false, rows: 9, cause: expect.stringContaining('page=3') });
  });
});

test('a range may have zeros and a step, and holds only for the wrapper’s own starts', () => {
  const wrapper = { url: '/a', starts: ['/a/[08-10]', '/b?from=[0-50:20]'] };
  expect(startsFrom(wrapper, '/a')).toEqual(['/a/08', '/a/09', '/a/10', '/b?from=0', '/b?from=20', '/b?from=40']);
  expect(startsFrom(wrapper, '/b?from=20')).toEqual(['/b?from=20', '/b?from=40']);
  expect(startsFrom(wrapper, '/c')).toEqual(['/c']);
});
