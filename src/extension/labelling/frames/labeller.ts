import type { Page } from '../../../engine/index.ts';
import type { Handlers } from '../../protocol/channel.ts';
import type { Draft, Picked } from '../../protocol/draft.ts';
import { nextTurn } from '../../snapshot/slices.ts';
import type { Scene } from '../scene.ts';
import { Cursor } from '../screen/cursor.ts';
import { scrollFrom } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import { marksOf } from './marks.ts';
import type { LABELLER_MESSAGES } from './messages.ts';
import { describe, nameOf, pickedAt } from './pointing.ts';

const keyOf = ({ xpath, seen }: Picked): string => `${xpath} ${seen}`;

/** Labels one document: it holds the cursor and the outlines, and has the solver make each edit to a draft. */
export function createLabeller(scene: Scene): Handlers<typeof LABELLER_MESSAGES> {
  const { stage, layer } = scene;
  const cursor = new Cursor(layer.host);
  const [drafted, pointed] = [new Highlights(layer), new Highlights(layer)];
  /** The clicks that wait for earlier ones to be learnt, each with the page as it was then. */
  const clicks = new Map<string, Page>();
  let previewed: { page: Page; draft: Draft } | undefined;
  let following: AbortController | undefined;

  function pageClicked(picked: Picked): Page | undefined {
    const page = clicks.get(keyOf(picked));
    clicks.delete(keyOf(picked));
    return page;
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
    async take({ attribute, isRepair }) {
      const { shape } = cursor;
      if (!shape) return undefined;
      const page = await stage.read();
      const picked =
        pickedAt(stage, page, shape, attribute) ?? (cursor.shape && pickedAt(stage, page, cursor.shape, attribute));
      if (isRepair) scene.held = page;
      else if (picked) clicks.set(keyOf(picked), page);
      return picked;
    },
    async edit(request) {
      // Any edit but a click speaks of the preview that the user sees.
      const page = request.edit.kind === 'click' ? pageClicked(request.edit.picked) : previewed?.page;
      return stage.solve(page ?? (await stage.read()), 'edit', request);
    },
    adopt: async (request) => stage.solve(await stage.read(), 'adopt', request),
    async preview({ draft, selected }) {
      if (!draft) {
        following?.abort();
        following = previewed = undefined;
        drafted.show([]);
        return undefined;
      }
      if (!following) {
        following = new AbortController();
        stage.onChange(drafted.redraw, following.signal);
      }
      const page = await stage.read();
      const { places, ...preview } = await stage.solve(page, 'preview', { draft, selected });
      [previewed, scene.held] = [{ page, draft }, page];
      drafted.show(marksOf(stage, page, places, selected));
      await nextTurn();
      return preview;
    },
    count: (request) => (previewed ? stage.solve(previewed.page, 'count', { ...request, draft: previewed.draft }) : 0),
  };
}
