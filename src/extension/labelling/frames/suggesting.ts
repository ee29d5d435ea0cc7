import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { nextAddress } from '../../../crawl/next.ts';
import { suggestInSteps } from '../../../learn/suggest/suggest.ts';
import type { Suggestion } from '../../../learn/suggest/suggestion.ts';
import type { Page } from '../../../page/page.ts';
import type { Extraction } from '../../../wrapper/index.ts';
import { type Draft, draftOf } from '../draft/draft.ts';
import { evaluate, inSource } from '../draft/evaluation.ts';
import { carryTo, relearn } from '../draft/relearn.ts';
import type { Scene } from '../scene.ts';
import { nodeOf } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import { layerOf } from '../screen/layer.ts';
import { isElement, parentOf } from '../screen/tree.ts';
import { inSlices } from '../stage.ts';
import { marksOf } from './marks.ts';
import { seenAt } from './paths.ts';

/** A suggestion as the clicks that would make it, in a draft that is yet to be learnt. */
export interface Suggested extends Pick<Suggestion, 'kind' | 'records'> {
  draft: Draft;
}

/** A suggested draft once it is learnt, and what it reads. */
export interface SuggestionPreview {
  draft: Draft;
  extraction: Extraction;
  /** Where its Next link leads. */
  nextAddress?: string;
}

function asDraft(page: Page, { kind, records, repeats, labels, exclude = [] }: Suggestion): Suggested {
  const picked = (xpath: string) => ({ xpath, seen: seenAt(page, xpath) as string });
  const clicks = labels.map((label) => ({ ...label, ...picked(label.xpath) }));
  const draft = {
    ...draftOf(),
    url: page.url,
    repeats: Boolean(repeats),
    labels: clicks,
    excluded: exclude.map(picked),
  };
  return { kind, records, draft };
}

/** Suggests wrappers for one document, and outlines the one on show. Each request ends the work on the one before. */
export function createSuggester(scene: Scene) {
  const { stage } = scene;
  const outlines = new Highlights(layerOf(scene));
  let current: AbortController | undefined;

  function begin(): AbortSignal {
    current?.abort();
    current = new AbortController();
    return current.signal;
  }

  function* until<Result>(signal: AbortSignal, task: Task<Result>): Task<Result | undefined> {
    for (let step = task.next(); !signal.aborted; step = task.next()) {
      if (step.done) return step.value;
      yield;
    }
    return undefined;
  }

  function* previewOf(page: Page, given: Draft, scrolls?: boolean): Task<SuggestionPreview> {
    const carried = carryTo(page, given);
    if (!carried.labels.length) throw new InputError('The page has changed since this was suggested.');
    const evaluation = yield* evaluate(page, yield* relearn(page, carried));
    const marks = yield* marksOf(stage, yield* inSource(evaluation, page.kind === 'json' ? 'json' : 'markup'));
    outlines.show(marks);
    // The first of an item's values is its title, which all its suggestions share.
    const [shape] = scrolls ? (marks[given.repeats ? 0 : 1]?.shapes ?? []) : [];
    const node = shape && nodeOf(shape);
    (node && (isElement(node) ? node : parentOf(node)))?.scrollIntoView({ block: 'center', behavior: 'instant' });
    const extraction = evaluation.extraction as Extraction;
    yield;
    const next = extraction.next && nextAddress(page, extraction);
    yield;
    return { draft: (evaluation.whole ?? evaluation).draft, extraction, nextAddress: next };
  }

  return {
    async suggest(): Promise<Suggested[] | undefined> {
      const [signal, page] = [begin(), await stage.read()];
      return (await inSlices(until(signal, suggestInSteps(page))))?.map((suggestion) => asDraft(page, suggestion));
    },
    async showSuggestion({
      draft,
      scrolls,
    }: {
      draft?: Draft;
      scrolls?: boolean;
    }): Promise<SuggestionPreview | undefined> {
      const signal = begin();
      if (!draft) return void outlines.show([]);
      stage.onChange(outlines.redraw, signal);
      return inSlices(until(signal, previewOf(await stage.read(), draft, scrolls)));
    },
  };
}
