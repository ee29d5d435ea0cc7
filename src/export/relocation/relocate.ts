import { InputError } from '../../common/errors.ts';
import { adoptSelectors } from '../../import/adopt.ts';
import { type CssMatcher, findsNothing } from '../../import/select.ts';
import { attributeOf, type Page, textLength } from '../../page/page.ts';
import { count } from '../../text/phrases.ts';
import { dialectOf } from './dialect.ts';
import { judgeRecords, judgeSlot, type Query } from './judge.ts';
import { NOWHERE, type Placement, type Relocated, type Relocation, type Verdict } from './results.ts';
import { Scene } from './scene.ts';
import { Trial } from './trial.ts';

export interface RelocateOptions {
  /** By name: CSS, XPath, or Scrapy's CSS with `::text` or `::attr()`. */
  selectors: Record<string, string>;
  /** Selects each record of a list. The selectors then start from there. */
  record?: string;
  css?: CssMatcher;
}

const RECORD_NAME = '(records)';
const MOST_CANDIDATES = 3;
/** What a user's code reads from an element that has no text. */
const VALUE_ATTRIBUTES = ['src', 'href', 'content', 'value'];

function queryOf(name: string, old: string, trial: Trial): Query {
  const found = trial.nodes(old).flat();
  const isTextless = found.every(({ node, attribute }) => !attribute && !textLength(node));
  const attribute = VALUE_ATTRIBUTES.find((each) => isTextless && found.some(({ node }) => attributeOf(node, each)));
  return { name, old, dialect: dialectOf(old), attribute };
}

/** What each of a part's candidates would come to, if it were accepted. */
function candidatesOf(scene: Scene, slot: string | undefined, judge: (scene: Scene) => Verdict): [Placement, Scene][] {
  const { status, candidates } = scene.partOf(slot);
  return candidates
    .slice(0, status === 'uncertain' ? MOST_CANDIDATES : 0)
    .flatMap((candidate): [Placement, Scene][] => {
      const { path, attribute, confidence, reasons } = candidate;
      const after = scene.after({ slot, path, attribute });
      const { status: _, ...placement } = judge(after);
      return placement.value === null ? [] : [[{ ...placement, confidence, reasons }, after]];
    });
}

function resultOf({ name, old, dialect }: Query, verdict: Verdict, candidates: [Placement, Scene][] = []): Relocated {
  return { name, language: dialect.language, old, ...verdict, candidates: candidates.map(([placement]) => placement) };
}

function relocateSlot(query: Query, scene: Scene, record?: string): Relocated {
  const judge = (each: Scene): Verdict => judgeSlot(each, query, record);
  return resultOf(query, judge(scene), candidatesOf(scene, query.name, judge));
}

/** The records, and what judges a selector from them. While they are in doubt, it starts from their first candidate. */
function relocateRecords(old: string | undefined, scene: Scene): [Relocated | undefined, (query: Query) => Relocated] {
  // With no selector for them, the records' candidates are still needed, and any language will do.
  const own = { name: RECORD_NAME, old: old ?? '.', dialect: dialectOf(old ?? '.') };
  const judge = (each: Scene): Verdict => judgeRecords(each, own);
  const verdict = old ? judge(scene) : undefined;
  const candidates = candidatesOf(scene, undefined, judge);
  const [[likeliest, after] = []] = candidates;
  const relocateFromRecords = (query: Query): Relocated => {
    if (after && (!old || likeliest?.selector)) {
      const result = relocateSlot(query, after, old && (likeliest?.selector as string));
      return {
        ...result,
        status: 'uncertain',
        reasons: [...result.reasons, 'holds only if the likeliest list is the right one'],
      };
    }
    if (verdict?.selector !== null) return relocateSlot(query, scene, verdict?.selector);
    return resultOf(query, {
      ...NOWHERE,
      status: verdict.status,
      reasons: ['starts from the records, which were not found'],
    });
  };
  return [verdict && resultOf(own, verdict, candidates), relocateFromRecords];
}

/**
 * Takes selectors that worked on one page, and corrects them for another, each in its own language. A correction has
 * been run on the new page, and finds the values that Limpet found there.
 */
export function relocate(before: Page, now: Page, options: RelocateOptions): Relocation {
  const { selectors, record, css } = options;
  const trial = new Trial(before, css, record);
  if (record && trial.starts.length < 2)
    throw new InputError(
      `The record selector finds ${count(trial.starts.length, 'record')} in the old page, and a list needs two.`,
    );
  const queries = Object.entries(selectors).map(([name, old]) => queryOf(name, old, trial));
  const slots = queries.map(({ name, old: selector, attribute }) => ({ name, selector, attribute }));
  const { wrapper } = adoptSelectors(before, { name: 'relocated', record, slots }, { css });
  const scene = new Scene(now, wrapper, css);
  const [records, judge] = relocateRecords(record, scene);
  const relocated = queries.map((query) =>
    wrapper.slots.some(({ name }) => name === query.name)
      ? judge(query)
      : resultOf(query, {
          ...NOWHERE,
          status: 'uncertain',
          reasons: [`in the old page, ${findsNothing(before, query.old)}`],
        }),
  );
  return { page: scene.extraction.page, ...(records && { record: records }), selectors: relocated };
}
