import { expect } from '@playwright/test';
import { CASES, serveSite, siteOf } from '../../src/crawl/fixtures/cases.ts';
import { listWrapper } from '../../src/crawl/fixtures/lists.ts';
import { SCRIPTED, scriptedSite } from './scripted.ts';

const ALL_CASES = { ...SCRIPTED, ...CASES };

/** Checks the outcome of `run(wrapper)` for each of the named cases, some at a time. */
export async function expectCases(names, atOnce, run) {
  const due = [...names];
  async function check(name) {
    const each = ALL_CASES[name];
    const { rows, weights, pictures, ending = 'last', cause = '', repeats = 0 } = each;
    const served = await serveSite(each.page ? siteOf(each) : scriptedSite(each));
    const outcome = await run(await listWrapper(served.start, each.labelled ?? each.source ?? each.page(1, 0), each));
    await served.close();
    const column = (slot) => outcome.table.map((row) => row[slot]);
    expect
      .soft({ ...outcome, cause: outcome.cause ?? '', names: column('name') }, name)
      .toMatchObject({ names: rows, ending, repeats, cause: expect.stringContaining(cause) });
    if (weights) expect.soft(column('weight'), name).toEqual(weights);
    if (pictures) expect.soft(column('picture'), name).toEqual(pictures.map((path) => served.url + path));
  }
  const work = async () => {
    while (due.length) await check(due.shift());
  };
  await Promise.all(Array.from({ length: atOnce }, work));
}
