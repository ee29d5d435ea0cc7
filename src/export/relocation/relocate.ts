import { InputError } from '../../common/errors.ts';
import { adoptSelectors } from '../../import/adopt.ts';
import { type CssMatcher, findsNothing } from '../../import/select.ts';
import { ancestorsOf, attributeOf, type Page, type Target, textLength } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { count, quote } from '../../text/phrases.ts';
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
  return {
    name,
    old,
    dialect: dialectOf(old),
    attribute,
    readsStruck: found.some(({ node }) => node.textTraits & Trait.struck),
  };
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
    })
    .filter(([{ selector }], at, all) => !selector || all.findIndex(([other]) => other.selector === selector) === at);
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

/** Whether the first of several matches is in a place unlike theirs, as a product's price is before those of related ones. */
function leadsOthers([first, ...others]: Target[]): boolean {
  const placeOf = ({ node }: Target): string =>
    ancestorsOf(node)
      .map((each) => `${each.tag}.${attributeOf(each, 'class')?.split(' ')[0]}`)
      .join();
  const own = first && placeOf(first);
  return others.length > 0 && others.every((other) => placeOf(other) !== own);
}

/** Code often takes a selector's first match alone. `first` is what became of that one. */
function withFirstMatch(result: Relocated, first: Relocated): Relocated {
  const { name: _name, language: _language, old: _old, status, candidates, ...placement } = first;
  const offered = placement.value === null ? candidates : [placement];
  const value = offered[0]?.value;
  if (result.value === null || value === result.value) return result;
  const fate = value ? `may now be ${quote(value)}` : status === 'missing' ? 'is gone' : 'is in doubt';
  const reasons = [...result.reasons, `what it found first in the old page ${fate}`];
  return { ...result, status: 'uncertain', reasons, candidates: offered };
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
  const matchesOf = ({ old, attribute }: Query): Target[] => trial.values(old, attribute).flat();
  function sceneOf(own: Query[], many?: boolean): Scene {
    const slots = own.map(({ name, old: selector, attribute }) => ({ name, selector, attribute, many }));
    return new Scene(now, adoptSelectors(before, { name: 'relocated', record, slots }, { css }).wrapper, css);
  }
  const working = queries.filter((query) => matchesOf(query).length);
  const leading = record ? [] : working.filter((query) => leadsOthers(matchesOf(query)));
  // Alone, its matches would be taken for the records of a list.
  const scene = sceneOf(queries, working.length === 1 && leading.length === 1 ? true : undefined);
  const [records, judge] = relocateRecords(record, scene);
  const singles = working.filter((query) => matchesOf(query).length === 1);
  const firsts = leading.length ? sceneOf([...singles, ...leading], false) : undefined;
  const relocated = queries.map((query) => {
    if (!scene.has(query.name)) {
      const reason = findsNothing(before, query.old).replace('this page', 'the old page');
      return resultOf(query, { ...NOWHERE, status: 'uncertain', reasons: [reason] });
    }
    return firsts && leading.includes(query) ? withFirstMatch(judge(query), relocateSlot(query, firsts)) : judge(query);
  });
  return { page: scene.extraction.page, ...(records && { record: records }), selectors: relocated };
}
