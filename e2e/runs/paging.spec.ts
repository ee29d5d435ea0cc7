import { healthIn } from '../driver/steps.ts';
import { expect } from '../fixtures.ts';
import { collect, item, names, outcomeOf, pageOf, parts, partsWrapper, range, startOn, test, until } from './steps.ts';

const NEXT = '//*[@class="next"]';
const numberOf = (url) => Number(url.searchParams.get('page') ?? 1);
const link = (page) => `<a class="next" href="/?page=${page}">Next</a>`;

test('a pager that shows 1 to 5 of 294 is followed to the limit, with the delay, and then resumed', async ({
  limpet,
  site,
}) => {
  const page = (at) => {
    const numbers = range(Math.max(1, at - 2), 5).map((n) => `<a href="/?page=${n}">${n}</a>`);
    return `${pageOf(at)}<nav>${numbers.join(' ')} … <a href="/?page=294">294</a> ${link(at + 1)}</nav>`;
  };
  const { url, requests, paths } = await site((url) => page(numberOf(url)));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(1), 'next', NEXT), { limit: 7, delay: 1.5 });
  const first = await outcomeOf(limpet, tab);
  expect(first.ending).toContain('it reached the page limit');
  expect(first.names).toEqual(names(21));
  expect(first.rows[20]).toMatchObject({ source: `${url}/?page=7`, status: 'ok' });
  expect(Math.min(...requests.slice(1).map(({ at }, n) => at - requests[n].at))).toBeGreaterThanOrEqual(1500);

  await collect(limpet, tab, { limit: 2, button: 'Resume' });
  expect((await outcomeOf(limpet, tab)).names).toEqual(names(27));
  expect(paths()).toEqual(['/', ...range(2, 8).map((n) => `/?page=${n}`)]);
});

const CONTROLS = {
  'stays enabled on the last page': (at) => link(at + 1),
  'leads from the last page to the first': (at) => link((at % 3) + 1),
  'is a script link that reloads the page @firefox': () =>
    `<a class="next" href="javascript:document.cookie = 'turn=1'; location.reload()">Next</a>`,
};
for (const [title, control] of Object.entries(CONTROLS)) {
  test(`a run ends with no repeated rows when Next ${title}`, async ({ limpet, site }) => {
    let turns = 0;
    const page = (at) => `${pageOf(at)}${control(at)}<script>document.cookie = 'turn=0'</script>`;
    const { url } = await site((url, { headers }) => {
      if (headers.cookie?.includes('turn=1')) turns++;
      return page(Math.min(numberOf(url) + turns, 3));
    });
    const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(1), 'next', NEXT));
    const outcome = await outcomeOf(limpet, tab);
    expect(outcome.ending).toContain('Next led to nothing new');
    expect(outcome.names).toEqual(names(9));
  });
}

test('a slow “load more” that is disabled while it loads is pressed until it goes', async ({ limpet, site }) => {
  const page = `${pageOf(1)}<button class="next">Load more</button><script>
    const batches = ${JSON.stringify([range(4, 3), range(7, 3)].map((numbers) => numbers.map(item).join('')))};
    document.querySelector('button').onclick = ({ target }) => {
      target.disabled = true;
      setTimeout(() => parts.insertAdjacentHTML('beforeend', batches.shift()), 4000);
      setTimeout(() => batches.length ? (target.disabled = false) : target.remove(), 5000);
    };</script>`;
  const { url } = await site(() => page);
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page, 'more', NEXT));
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('it reached the last page');
  expect(outcome.names).toEqual(names(9));
});

test('a Next that has moved is followed, and one that is gone is not the last page', async ({ limpet, site }) => {
  const pagers = [
    `<nav>${link(2)}</nav>`,
    '<div class="pages"><a class="onward" rel="next" href="/?page=3">Next page</a></div>',
    '<p>See also <a href="/?page=4">4</a></p>',
  ];
  const page = (at) => pageOf(at) + pagers[at - 1];
  const { url } = await site((url) => page(numberOf(url)));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(1), 'next', NEXT));
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('Next could not be found, so there may be more pages');
  expect(outcome.names).toEqual(names(9));
  expect(await limpet.ask('runs', {})).toMatchObject([{ pages: 3 }]);
});

test('an uncertain Next ends the run, which goes on after a repair', async ({ limpet, site }) => {
  const doubtful = (at) => `<nav><a href="/page/${at + 1}">Next parts</a> <a href="/offers">Next offers</a></nav>`;
  const page = (at) =>
    pageOf(at) + ['<nav><a class="next" href="/page/2">Next</a></nav>', doubtful(2), doubtful(3), ''][at - 1];
  const { url } = await site(({ pathname }) => page(Number(pathname.slice('/page/'.length) || 1)));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(1), 'next', NEXT));
  const { popup, ending, names: before } = await outcomeOf(limpet, tab);
  expect(ending).toContain('Next has changed and needs a repair');
  expect(before).toEqual(names(6));

  await popup.push('Repair');
  expect((await healthIn(popup))['(next page)'].status).toBe('uncertain');
  await popup.click('.candidate button', 'Accept');
  await popup.find('.notice', 'Repaired (next page)');
  await collect(limpet, tab, { button: 'Resume' });
  const after = await outcomeOf(limpet, tab);
  expect(after.ending).toContain('it reached the last page');
  expect(after.names).toEqual(names(12));
});

test('a Next to another site is not followed, and a page that fails ends the run', async ({ limpet, site }) => {
  const other = await site(() => pageOf(2));
  let onward = `${other.url.replace('127.0.0.1', 'localhost')}/`;
  const page = () => `${pageOf(1)}<a class="next" href="${onward}">Next</a>`;
  const { url } = await site(({ pathname }) => (pathname === '/' ? page() : 503));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, page(), 'next', NEXT));
  expect((await outcomeOf(limpet, tab)).ending).toContain('Next leads to another site');
  expect(other.paths()).toEqual([]);

  onward = '/2';
  await tab.raw.reload();
  await collect(limpet, tab, { button: 'Resume', delay: 1 });
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('a page could not be read. The server answered 503.');
  expect(outcome.names).toEqual(names(3));
});

/** Holds only the rows in view, in nodes that it fills again as it is scrolled. */
const recycled = (
  count,
) => `<h1>Spare parts</h1><style>li { height: 50px } ul { margin: 0; box-sizing: border-box }</style>
  <div id="view" style="height: 300px; overflow: auto"><ul id="parts">${range(1, 8).map(item).join('')}</ul></div><script>
  (view.onscroll = () => {
    const first = Math.min(Math.floor(view.scrollTop / 50), ${count} - 8);
    parts.style.height = Math.min(first + 30, ${count}) * 50 + 'px';
    parts.style.paddingTop = first * 50 + 'px';
    [...parts.children].forEach(({ children: [link, price] }, at) => {
      const n = first + at + 1;
      [link.href, link.textContent, price.textContent] = ['/part/' + n, 'Part ' + n, '$' + n + '.50'];
    });
  })();</script>`;

test('recycled rows are each read once, from the top @firefox', async ({ limpet, site }) => {
  const { url } = await site(() => `${recycled(40)}<script>view.scrollTop = 600</script>`);
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, recycled(40), 'scroll'));
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('scrolling brought nothing new');
  expect(outcome.names).toEqual(names(40));
});

test('scrolling waits while its tab is hidden @firefox', async ({ limpet, site }) => {
  test.skip(limpet.name === 'chromium', 'Playwright keeps every tab of Chromium visible.');
  const { url } = await site(() => recycled(30));
  const { tab } = await startOn(limpet, partsWrapper(`${url}/`, recycled(30), 'scroll'), { delay: 1 });
  await limpet.openPage('runs');
  await until(limpet, ({ waitingFor }) => waitingFor === 'front');
  await tab.raw.bringToFront();
  expect((await outcomeOf(limpet, tab)).names).toEqual(names(30));
});

test('endless scrolling goes on until Stop, which keeps what was read', async ({ limpet, site }) => {
  const page = `<style>li { height: 120px }</style>${parts(range(1, 10))}<p id="more">Loading</p><script>
    const item = ${item};
    new IntersectionObserver(([{ isIntersecting }]) => {
      for (let left = isIntersecting ? 10 : 0; left; left--) parts.insertAdjacentHTML('beforeend', item(parts.children.length + 1));
    }).observe(more);</script>`;
  const { url } = await site(() => page);
  const { tab, popup } = await startOn(limpet, partsWrapper(`${url}/`, page, 'scroll'));
  await until(limpet, ({ rows }) => rows >= 40);
  await popup.push('Stop');
  const outcome = await outcomeOf(limpet, tab);
  expect(outcome.ending).toContain('it was stopped');
  expect(outcome.names.length).toBeGreaterThanOrEqual(40);
  expect(outcome.names).toEqual(names(outcome.names.length));
});
