import { describe, expect, test } from 'vitest';
import { browserDriver, FakeClock, memoryStore, run, START } from './fixtures/drivers.ts';
import { fare, listPage, listWrapper, names, next, part, partsOf, pictured, range } from './fixtures/lists.ts';

const MORE = '<button class="next">Load more</button>';
const BATCHES = range(1, 4).map(partsOf);

/**
 * A page whose script adds a batch at each press or scroll. `status(batch, times)` answers its request, and
 * undefined leaves it hanging. With `skips`, a batch that failed is never asked for again.
 */
function growing({ batches = BATCHES, status = () => 200, takes = 200, skips = false, keeps = false, above = '' }) {
  return (tab) => {
    const [shown, asked] = [[...batches[0]], new Map()];
    let [at, isLoading] = [1, false];
    const draw = () => {
      const button = isLoading ? MORE.replace('>', ' disabled>') : MORE;
      tab.source = listPage(shown, tab.scrolls || (at >= batches.length && !keeps) ? '' : button, above);
    };
    function load() {
      if (isLoading || (at >= batches.length && !keeps)) return;
      const answer = status(at + 1, asked.set(at, (asked.get(at) ?? -1) + 1).get(at));
      isLoading = tab.isBusy = true;
      draw();
      if (!answer) return;
      tab.clock.after(takes, () => {
        tab.requested(`/api?batch=${at + 1}`, answer);
        if (answer === 200) shown.push(...(batches[at] ?? []));
        if (answer === 200 || skips) at++;
        isLoading = tab.isBusy = false;
        draw();
      });
    }
    tab.onPress = load;
    tab.onScroll = (how) => void (['on', 'end'].includes(how) && load());
    draw();
  };
}

async function setUp(kind, script, first = BATCHES[0]) {
  const driver = browserDriver(() => script, new FakeClock());
  driver.list.scrolls = kind === 'scroll';
  return { driver, tab: driver.list, wrapper: await listWrapper(START, listPage(first, MORE), { kind }) };
}

async function collect(kind, script, first) {
  const { wrapper, driver } = await setUp(kind, script, first);
  return run(wrapper, driver);
}

describe.each([
  ['more', 'last'],
  ['next', 'last'],
  ['scroll', 'bottom'],
])('a list that grows, with paging by %s', (kind, ending) => {
  const stalled = (count, cause) => ({ ending: 'stalled', names: names(count), cause: expect.stringContaining(cause) });

  test.each([200, 15_000])('is read to its end when a batch takes %i ms', async (takes) => {
    expect(await collect(kind, growing({ takes }))).toMatchObject({ ending, names: names(12), repeats: 0, pages: 4 });
  });

  test.each([503, 429])('is incomplete when a request keeps failing with %i', async (code) => {
    const status = (batch) => (batch === 3 ? code : 200);
    expect(await collect(kind, growing({ status }))).toMatchObject(stalled(6, `answered ${code}`));
  });

  test('is incomplete when its first request fails, or one hangs', async () => {
    expect(await collect(kind, growing({ status: () => 503 }))).toMatchObject(stalled(3, '503'));
    expect(await collect(kind, growing({ status: (batch) => batch < 3 && 200 }))).toMatchObject(
      stalled(6, 'still loading'),
    );
  });

  test('gets a batch that fails twice', async () => {
    const status = (batch, times) => (batch === 3 && times < 2 ? 503 : 200);
    expect(await collect(kind, growing({ status }))).toMatchObject({ ending, names: names(12) });
  });

  test('is incomplete when the page goes on past a batch that failed', async () => {
    const status = (batch) => (batch === 2 ? 503 : 200);
    expect(await collect(kind, growing({ status, skips: true }))).toMatchObject({ ending: 'stalled', rows: 9 });
  });

  test('is complete although a tracker fails throughout', async () => {
    const script = (tab) => {
      growing({})(tab);
      tab.requested('https://tracker.example/hit', 503);
    };
    expect(await collect(kind, script)).toMatchObject({ ending, names: names(12) });
  });

  test('is incomplete when it gives out before its stated total', async () => {
    expect(await collect(kind, growing({ above: '<p>40 products</p>' }))).toMatchObject({ ending: 'short', rows: 12 });
  });

  test('keeps equal fares, and counts a product that comes twice', async () => {
    const fares = [
      [fare('Oban', 9), fare('Mull', 14), fare('Coll')],
      [fare('Coll'), fare('Oban', 9)],
      [fare('Oban', 9)],
    ];
    expect((await collect(kind, growing({ batches: fares }), fares[0])).names.join()).toBe(
      'Oban,Mull,Coll,Coll,Oban,Oban',
    );
    const batches = [partsOf(1), [part(3), part(4), part(5)]];
    expect(await collect(kind, growing({ batches }))).toMatchObject({ names: names(5), repeats: 1 });
  });

  test('outlives a reload that loses its place', async () => {
    const { wrapper, driver, tab } = await setUp(kind, growing({}));
    tab.clock.after(9000, () => tab.open(START, true));
    expect(await run(wrapper, driver, { delay: 3 })).toMatchObject({ ending, names: names(12), repeats: 0 });
    expect(tab.documents).toBe(2);
  });

  test('is resumed to its end when there is a new item at its top', async () => {
    const store = memoryStore();
    const { wrapper, driver } = await setUp(kind, growing({}));
    await run(wrapper, driver, { store, maxPages: 3 });
    const all = [99, ...range(1, 12)].map((n) => part(n));
    const later = await setUp(kind, growing({ batches: range(0, 5).map((at) => all.slice(at * 3, at * 3 + 3)) }));
    const outcome = await run(wrapper, later.driver, { store });
    expect(outcome).toMatchObject({ ending, names: [...names(9), 'Part 99', ...names(12).slice(9)] });
  });

  test.each(['open', 'running'])('goes on in a tab that is still %s, and loads nothing', async (state) => {
    const store = memoryStore();
    const { wrapper, driver, tab } = await setUp(kind, growing({}));
    await run(wrapper, driver, { store, maxPages: 2 });
    if (state === 'running') tab.onPress();
    expect(await run(wrapper, driver, { store, tab: state })).toMatchObject({ ending, names: names(12), repeats: 0 });
    expect(tab.documents).toBe(1);
  });
});

test('a button that stays, and is answered with nothing, is the end', async () => {
  expect(await collect('more', growing({ keeps: true }))).toMatchObject({ ending: 'repeated', names: names(12) });
});

test('Next that turns into “Load more” is pressed', async () => {
  const second = (tab) => {
    tab.source = listPage(partsOf(2), '<p><button>Load more</button></p>');
    tab.onPress = () => (tab.source = listPage([...partsOf(2), ...partsOf(3)]));
  };
  const first = listPage(partsOf(1), next(2));
  const driver = browserDriver((path) => (path.endsWith('1') ? first : second), new FakeClock());
  expect(await run(await listWrapper(START, first), driver)).toMatchObject({
    ending: 'last',
    names: names(9),
    repeats: 0,
  });
});

test('“No results” after a request that failed is not the end', async () => {
  const script = (tab) => {
    tab.source = listPage(partsOf(1), MORE);
    tab.onPress = () => {
      tab.requested('/api?page=2', 503);
      tab.source = listPage([], '', '<p>No results.</p>');
    };
  };
  expect(await collect('next', script)).toMatchObject({ ending: 'stalled', names: names(3) });
});

test('scrolling that turns into “Load more” goes on by the button', async () => {
  const script = (tab) => {
    tab.source = listPage(partsOf(1));
    tab.onScroll = (how) => {
      if (how !== 'on') return;
      [tab.source, tab.onScroll] = [listPage(BATCHES.slice(0, 2).flat(), MORE), undefined];
    };
    tab.onPress = () => (tab.source = listPage(BATCHES.flat()));
  };
  expect(await collect('scroll', script)).toMatchObject({ ending: 'bottom', names: names(12) });
});

test('scrolling goes on through screens with no records, and waits while its tab is hidden', async () => {
  const script = (tab) => {
    let screens = 0;
    Object.assign(tab, { source: listPage(partsOf(1)), canScroll: true, isHidden: true });
    tab.clock.after(600_000, () => (tab.isHidden = false));
    tab.onScroll = (how) => {
      if (how === 'on' && !tab.isHidden && ++screens === 4)
        Object.assign(tab, { source: listPage(BATCHES.flat()), canScroll: false });
    };
  };
  expect(await collect('scroll', script)).toMatchObject({
    ending: 'bottom',
    names: names(12),
    notes: [expect.stringContaining('in front')],
  });
});

test.each([
  ['with links', range(1, 20).map((n) => part(n))],
  ['with no links and equal values', range(1, 20).map((n) => fare(`Part ${n % 7}`, n % 7))],
])('recycled rows %s are each read once, from the top', async (_, all) => {
  const script = (tab) => {
    let top = 8;
    tab.onScroll = (how) => {
      top = { top: 0, on: Math.min(top + 3, 15), up: 5, end: 15 }[how];
      Object.assign(tab, { source: listPage(all.slice(top, top + 5)), canScroll: top < 15 });
    };
    tab.source = listPage(all.slice(top, top + 5));
  };
  const outcome = await collect('scroll', script, all.slice(0, 5));
  expect(outcome).toMatchObject({
    ending: 'bottom',
    repeats: 0,
    names: all.map((record) => /Part \d+/.exec(record)[0]),
  });
});

describe('a picture that loads late is in its one row', () => {
  /** `takes(n)` is how long after it comes into view the picture of a record loads. */
  const late = (kind, takes) => (tab) => {
    const loaded = new Set([1, 2]);
    let count = 6;
    const draw = () => {
      const records = range(1, count).map((n) => pictured(n, loaded.has(n) ? `/img/${n}.jpg` : '/img/wait.gif'));
      tab.source = listPage(records, kind === 'more' && count < 18 ? MORE : '');
    };
    tab.onPress = () => {
      count = Math.min(count + 6, 18);
      draw();
    };
    tab.onScroll = (how, paths) => {
      if (how === 'on') tab.onPress();
      if (how !== 'show') return 0;
      const first = Number(/li\[(\d+)\]/.exec(paths[0])[1]);
      tab.clock.after(takes(first), () => draw(loaded.add(first).add(first + 1)));
      return 2;
    };
    draw();
  };
  const LABELLED = range(1, 3).map((n) => pictured(n, `/img/${n}.jpg`));
  const ALL = range(1, 18).map((n) => new URL(`/img/${n}.jpg`, START).href);
  const picturesIn = ({ table }) => table.map(({ picture }) => picture);

  test.each(['more', 'scroll'])('with paging by %s', async (kind) => {
    expect(
      picturesIn(
        await collect(
          kind,
          late(kind, () => 1200),
          LABELLED,
        ),
      ),
    ).toEqual(ALL);
  });

  test('when a busy browser draws the last ones later still', async () => {
    expect(
      picturesIn(
        await collect(
          'more',
          late('more', (n) => (n < 15 ? 200 : 7000)),
          LABELLED,
        ),
      ),
    ).toEqual(ALL);
  });

  test('when a busy browser answers long after it has looked', async () => {
    const { wrapper, driver, tab } = await setUp(
      'more',
      late('more', () => 12_000),
      LABELLED,
    );
    const look = tab.look.bind(tab);
    tab.look = (own) => look(own).finally(() => tab.clock.sleep(11_000));
    expect(picturesIn(await run(wrapper, driver))).toEqual(ALL);
  });
});

describe('pages that a script swaps at one address', () => {
  const PAGES = [
    [fare('Oban', 9), fare('Mull', 14), fare('Coll')],
    [fare('Coll'), fare('Mull', 14), fare('Eigg', 8)],
    [fare('Eigg', 8), fare('Rum', 3)],
  ];
  const ALL = 'Oban,Mull,Coll,Coll,Mull,Eigg,Eigg,Rum';
  const swapping = (pager) => (tab) => {
    function show(at) {
      tab.source = listPage(PAGES[at - 1], pager(at));
      tab.onPress = (label) => tab.clock.after(500, () => show(Number(label) || at + 1));
    }
    show(1);
  };
  const worded = (at) => `<button class="next"${at === 3 ? ' disabled' : ''}>Next</button>`;

  async function setUpPages(pager, control) {
    const driver = browserDriver(() => swapping(pager), new FakeClock());
    return { driver, wrapper: await listWrapper(START, listPage(PAGES[0], pager(1)), { control }) };
  }

  test.each([
    ['Next', worded, undefined],
    [
      'the icon of the second of two like arrows',
      (at) => [at === 1, at === 3].map((isOff) => `<button${isOff ? ' disabled' : ''}><svg></svg></button>`).join(''),
      '//button[2]/*',
    ],
    [
      'numbers that do not show the current one',
      () => '<button>1</button><button>2</button><button>3</button>',
      '//button[2]',
    ],
  ])('are followed by %s', async (_, pager, control) => {
    const { wrapper, driver } = await setUpPages(pager, control);
    const outcome = await run(wrapper, driver);
    expect([outcome.ending, outcome.names.join()]).toEqual(['last', ALL]);
  });

  test.each([undefined, 'open', 'running'])('are resumed with the tab %s', async (tab) => {
    const store = memoryStore();
    const { wrapper, driver } = await setUpPages(worded);
    await run(wrapper, driver, { store, maxPages: 2 });
    if (tab === 'running') driver.list.onPress('Next');
    const outcome = await run(wrapper, driver, { store, tab });
    expect([outcome.ending, outcome.names.join(), outcome.pages]).toEqual(['last', ALL, 3]);
  });
});
