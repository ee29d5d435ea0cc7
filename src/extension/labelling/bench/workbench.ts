import { extractInSteps } from '../../../engine/index.ts';
import { detailsOf } from '../draft/details.ts';
import { carryTo, type Draft, draftOf, slotOf } from '../draft/draft.ts';
import { applyEdit } from '../draft/edit.ts';
import { matchesOf, type Reading, readingOf } from '../draft/reading.ts';
import type { Scene } from '../scene.ts';
import { Cursor } from '../screen/cursor.ts';
import { scrollFrom } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import { inSlices, nextTurn } from '../stage.ts';
import { marksOf } from './marks.ts';
import type { Workbench } from './messages.ts';
import { describe, nameOf, pickedAt } from './pointing.ts';

/** Labels one document: it holds the cursor and the outlines, and makes each edit to the draft that it is given. */
export function createWorkbench(scene: Scene): Workbench {
  const { stage, layer } = scene;
  const cursor = new Cursor(layer.host);
  const [drafted, pointed] = [new Highlights(layer), new Highlights(layer)];
  let reading: Reading | undefined;
  let following: AbortController | undefined;

  async function read(given: Draft): Promise<Reading> {
    const page = await stage.read();
    const draft = carryTo(page, given);
    if (reading?.page === page && reading.draft.wrapper === draft.wrapper) return { ...reading, draft };
    const extraction = draft.wrapper && (await inSlices(extractInSteps(draft.wrapper, page)));
    await nextTurn();
    return readingOf(page, draft, extraction);
  }

  /** A tag would hide the next value from the mouse, and only the arrow keys need it. */
  function showCursor(isTagged: boolean) {
    const { shape } = cursor;
    pointed.show(
      shape ? [{ kind: 'cursor', shapes: [shape], caption: isTagged ? nameOf(stage, shape) : undefined }] : [],
    );
    return shape && describe(stage, shape);
  }

  return {
    point({ point, from }) {
      if (point && from) cursor.drag(from, point);
      else cursor.moveTo(point);
      return showCursor(false);
    },
    step({ direction }) {
      cursor.step(direction);
      return showCursor(true);
    },
    scroll: ({ by }) => scrollFrom(cursor.node ?? document.documentElement, by),
    async take({ attribute }) {
      const { shape } = cursor;
      if (!shape) return undefined;
      const page = await stage.read();
      scene.held = page;
      return (
        pickedAt(stage, page, shape, attribute) ?? (cursor.shape && pickedAt(stage, page, cursor.shape, attribute))
      );
    },
    async edit({ draft, edit, taken }) {
      // A click is checked against the page. Any other edit speaks of the preview that the user sees.
      const now =
        edit.kind === 'click' || !reading ? await read(draft) : { ...reading, draft: carryTo(reading.page, draft) };
      await nextTurn();
      return applyEdit(now, edit, taken);
    },
    async preview({ draft, selected }) {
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
      [reading, scene.held] = [now, now.page];
      drafted.show(marksOf(stage, now, selected));
      const slot = slotOf(now.draft, selected);
      const offered = now.draft.repeats ? 0 : now.records.length;
      return { draft: now.draft, extraction: now.extraction, offered, details: slot && detailsOf(now, slot) };
    },
    count({ slot: name, xpath }) {
      const slot = reading && slotOf(reading.draft, name);
      return reading && slot ? matchesOf(reading, slot, xpath).length : 0;
    },
    async adopt({ draft, from, taken }) {
      const { adopt } = await import('./adopting.ts');
      const { wrapper, notes, selected } = adopt(await stage.read(), from, draft.wrapper, taken);
      return { draft: draftOf(wrapper), notes, selected };
    },
  };
}
