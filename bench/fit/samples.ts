import { finish } from '../../src/common/task.ts';
import { learn } from '../../src/learn/learn.ts';
import { doubtAbout } from '../../src/match/ranking/doubts/index.ts';
import type { Option, Precedent } from '../../src/match/ranking/inquiry.ts';
import { type Ranking, rankSlots } from '../../src/match/ranking/rank.ts';
import { confidenceNeeded, goneMeasures } from '../../src/match/ranking/strategies/adaptive.ts';
import type { Strategy } from '../../src/match/ranking/strategy.ts';
import { nestOf } from '../../src/page/leaves.ts';
import { type Page, rawOf } from '../../src/page/page.ts';
import { find } from '../../src/page/path.ts';
import { parseDocument } from '../../src/sources/parse.ts';
import { DEFAULT_ALPHA, type Slot } from '../../src/wrapper/index.ts';
import { type Answer, type Site, squeeze } from '../corpus.ts';
import { EDITS, sourceOf } from './edits.ts';

export interface SampleOption {
  measures: number[];
  text: string;
  right: boolean;
  strict: boolean;
  /** The confidence from which it is delivered. */
  needs: number;
}

/** One slot on one page, with all that scoring it needs. */
export interface Sample {
  /** The line of the report that it counts in. Edited pages have lines of their own. */
  row: string;
  site: string;
  where: string;
  present: boolean;
  sameTemplate: number;
  gone: number[];
  options: SampleOption[];
}

function sampleOf(page: Page, { inquiry, ranked }: Ranking, answer: Answer): Omit<Sample, 'row' | 'site' | 'where'> {
  const values = new Set(answer?.values?.map(squeeze));
  const nodes = new Set(answer?.nodes?.flatMap((xpath) => find(page, xpath).map(({ node }) => node)));
  const isRight = (option: Option): boolean =>
    values.has(squeeze(rawOf(page, option))) || nestOf(option.node).some((node) => nodes.has(node));
  return {
    present: answer !== null,
    sameTemplate: (inquiry.precedents[0] as Precedent).sameTemplate,
    gone: goneMeasures(inquiry),
    options: ranked.map(({ comparison, measures }) => ({
      measures,
      text: comparison.option.text.slice(0, 200),
      right: isRight(comparison.option),
      strict: Boolean(comparison.option.strict?.alone),
      needs: doubtAbout(comparison) ? Number.POSITIVE_INFINITY : confidenceNeeded(comparison),
    })),
  };
}

/** Labels a site's training page and ranks its slots on each test page, as it is and as edited. */
export async function samplesOf(site: Site, strategy: Strategy): Promise<Sample[]> {
  const wrapper = learn(await parseDocument(site.train.source, site.train), { name: site.name, labels: site.labels });
  const samples: Sample[] = [];
  const add = (page: Page, answers: Record<string, Answer>, row: string, file: string, slots = wrapper.slots): void => {
    const options = { strategy: { ...strategy, verification: undefined }, alpha: DEFAULT_ALPHA };
    for (const [at, ranking] of finish(rankSlots(wrapper, slots, page, options)).entries()) {
      const { name } = wrapper.slots[at] as Slot;
      const answer = answers[name];
      const where = `${site.set}/${site.name}/${file} ${name}`;
      if (answer !== undefined) samples.push({ row, site: site.name, where, ...sampleOf(page, ranking, answer) });
    }
  };
  for (const [at, test] of site.tests.entries()) {
    const answers = test.records[0] ?? {};
    const whole = await parseDocument(test.source, test);
    add(whole, answers, site.content ? `${site.set}/${site.content}` : site.set, test.file);
    // The corpus names its slots well, and a user may not.
    const unnamed = wrapper.slots.map((slot, number) => ({ ...slot, name: `${number}` }));
    if (site.set === 'redesigns' && site.content === 'different')
      add(whole, answers, `${site.set}, unnamed`, test.file, unnamed);
    // Pages of one template are much alike, so a few of each site are edited.
    for (const [name, edit] of at < 4 ? Object.entries(EDITS[site.set] ?? {}) : []) {
      const page = await parseDocument(test.source, test);
      const edited = edit(page, answers, at + site.name.length);
      if (edited) add(await parseDocument(sourceOf(page), test), edited, `${site.set}, ${name}`, test.file);
    }
  }
  return samples;
}
