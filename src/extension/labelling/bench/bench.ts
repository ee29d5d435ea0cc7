import { accept, extractInSteps, type Page, reject } from '../../../engine/index.ts';
import type { Wrapper } from '../../../model/index.ts';
import { detailsOf } from '../draft/details.ts';
import { carryTo, type Draft, slotOf } from '../draft/draft.ts';
import { applyEdit } from '../draft/edit.ts';
import { matchesOf, nodeAt, type Reading, readingOf } from '../draft/reading.ts';
import { Cursor } from '../screen/cursor.ts';
import { scrollFrom } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import type { Layer } from '../screen/layer.ts';
import { isElement, parentOf } from '../screen/tree.ts';
import { inSlices, nextTurn, type Stage } from '../stage.ts';
import { marksOf, shapesOf } from './marks.ts';
import type { BenchHandlers } from './messages.ts';
import { describe, nameOf, pickedAt, placeOf } from './pointing.ts';

/** The popup closes without a word, so its highlight goes by itself. */
const HIGHLIGHT_LASTS = 20_000;

/** The engine, the cursor and the outlines of one document, with its shadow roots and same-origin frames. */
export function createBench(stage: Stage, layer: Layer): BenchHandlers {
  const cursor = new Cursor(layer.host);
  const [drafted, proposed, pointed] = [new Highlights(layer), new Highlights(layer), new Highlights(layer)];
  let reading: Reading | undefined;
  /** The page that the paths on show refer to. A path may lead elsewhere once the page has changed. */
  let held: Page | undefined;
  let following: AbortController | undefined;
  let fade: number | undefined;

  async function read(given: Draft): Promise<Reading> {
    const page = await stage.read();
    const draft = carryTo(page, given);
    if (reading?.page === page && reading.draft.wrapper === draft.wrapper) return { ...reading, draft };
    const extraction = draft.wrapper && (await inSlices(extractInSteps(draft.wrapper, page)));
    await nextTurn();
    return readingOf(page, draft, extraction);
  }

  function showCursor() {
    const { shape } = cursor;
    pointed.show(shape ? [{ kind: 'cursor', shapes: [shape], caption: nameOf(shape) }] : []);
    return shape && describe(shape);
  }

  const check = (wrapper: Wrapper, page: Page) => inSlices(extractInSteps(wrapper, page));

  return {
    place: () => placeOf(window),
    point({ point, from }) {
      if (point && from) cursor.drag(from, point);
      else cursor.moveTo(point);
      return showCursor();
    },
    step({ direction }) {
      cursor.step(direction);
      return showCursor();
    },
    scroll: ({ by }) => scrollFrom(cursor.node ?? document.documentElement, by),
    async take({ attribute }) {
      const { shape } = cursor;
      if (!shape) return undefined;
      held = await stage.read();
      return (
        pickedAt(stage, held, shape, attribute) ?? (cursor.shape && pickedAt(stage, held, cursor.shape, attribute))
      );
    },
    async edit({ draft, edit, taken }) {
      // A click is checked against the page. Any other edit speaks of the preview that the user sees.
      const now =
        edit.kind === 'click' || !reading ? await read(draft) : { ...reading, draft: carryTo(reading.page, draft) };
      return applyEdit(now, edit, taken);
    },
    async preview({ draft, selected }) {
      proposed.show([]);
      if (!draft) {
        following?.abort();
        following = reading = undefined;
        drafted.show([]);
        return undefined;
      }
      if (!following) {
        following = new AbortController();
        stage.onChange(drafted.redraw, following.signal);
      }
      const now = await read(draft);
      [reading, held] = [now, now.page];
      drafted.show(marksOf(stage, now, selected));
      const slot = slotOf(now.draft, selected);
      const offered = now.draft.repeats ? 0 : now.records.length;
      return { draft: now.draft, extraction: now.extraction, offered, details: slot && detailsOf(now, slot) };
    },
    count({ slot: name, xpath }) {
      const slot = reading && slotOf(reading.draft, name);
      return reading && slot ? matchesOf(reading, slot, xpath).length : 0;
    },
    async check({ wrapper, hold }) {
      const page = await stage.read();
      if (hold) held = page;
      return check(wrapper, page);
    },
    async highlight({ paths }) {
      const page = held ?? (await stage.read());
      const targets = paths.flatMap((path) => nodeAt(page, path) ?? []).map((node) => ({ node }));
      const shapes = shapesOf(stage, page, targets);
      const [first] = shapes;
      const element = first && (isElement(first) ? first : parentOf(first));
      element?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
      proposed.show(shapes.map((shape) => ({ kind: 'candidate', shapes: [shape] })));
      window.clearTimeout(fade);
      if (first) fade = window.setTimeout(() => proposed.show([]), HIGHLIGHT_LASTS);
    },
    accept: async ({ wrapper, choices }) => accept(wrapper, held ?? (await stage.read()), choices),
    reject: async ({ wrapper, choices }) => reject(wrapper, held ?? (await stage.read()), choices),
  };
}
