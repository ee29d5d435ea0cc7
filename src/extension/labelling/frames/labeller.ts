import { nextAddress } from '../../../crawl/next.ts';
import type { Page } from '../../../page/page.ts';
import type { Handlers } from '../../protocol/channel.ts';
import { detailsOf } from '../draft/details.ts';
import { carryTo, type Draft, draftOf, type Picked, slotOf } from '../draft/draft.ts';
import { applyEdit } from '../draft/edit.ts';
import { type Evaluation, evaluate, matchesOf, shownExtraction, withSameWrapper } from '../draft/evaluation.ts';
import { offerOf } from '../draft/offer.ts';
import type { Scene } from '../scene.ts';
import { Cursor } from '../screen/cursor.ts';
import { scrollFrom } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import { layerOf } from '../screen/layer.ts';
import { inSlices } from '../stage.ts';
import { adopt } from './adopting.ts';
import { marksOf } from './marks.ts';
import type { LABELLER_MESSAGES } from './messages.ts';
import { describe, nameOf, pickedAt } from './pointing.ts';

const keyOf = ({ xpath, seen }: Picked): string => `${xpath} ${seen}`;

const groupOf = (evaluation: Evaluation, child: string | undefined): Evaluation | undefined =>
  child === undefined ? evaluation : evaluation.children.get(child);

/** Labels one document: it holds the cursor and the outlines, and makes each edit to the draft that it is given. */
export function createLabeller(scene: Scene): Handlers<typeof LABELLER_MESSAGES> {
  const [{ stage }, layer] = [scene, layerOf(scene)];
  const cursor = new Cursor(layer.host);
  const [drafted, pointed] = [new Highlights(layer), new Highlights(layer)];
  /** The clicks that wait for earlier ones to be learnt, each with the page as it was then. */
  const clicks = new Map<string, Page>();
  let evaluation: Evaluation | undefined;
  let following: AbortController | undefined;

  function pageClicked(picked: Picked): Page | undefined {
    const page = clicks.get(keyOf(picked));
    clicks.delete(keyOf(picked));
    return page;
  }

  async function read(page: Page, given: Draft): Promise<Evaluation> {
    const draft = carryTo(page, given);
    if (evaluation?.page === page && evaluation.draft.wrapper === draft.wrapper)
      return withSameWrapper(evaluation, draft);
    return inSlices(evaluate(page, draft));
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
    async edit({ draft, edit, taken }) {
      // Any edit but a click speaks of the preview that the user sees.
      const page = edit.kind === 'click' ? pageClicked(edit.picked) : evaluation?.page;
      return inSlices(applyEdit(await read(page ?? (await stage.read()), draft), edit, taken));
    },
    async preview({ draft, selected, child }) {
      if (!draft) {
        following?.abort();
        following = evaluation = undefined;
        drafted.show([]);
        return undefined;
      }
      if (!following) {
        following = new AbortController();
        stage.onChange(drafted.redraw, following.signal);
      }
      const now = await read(await stage.read(), draft);
      [evaluation, scene.held] = [now, now.page];
      drafted.show(await inSlices(marksOf(stage, now, selected, child)));
      const group = groupOf(now, child);
      const slot = group && slotOf(group.draft, selected);
      const inner = group?.draft.twin && child !== undefined ? offerOf(group, true) : undefined;
      const offer = inner ? { ...inner, child } : offerOf(now);
      const offered = offer?.choices.includes('rows') ? offer.count : 0;
      const extraction = shownExtraction(now);
      const details = slot && detailsOf(group, slot);
      return {
        draft: now.draft,
        extraction,
        offered,
        offer,
        details,
        nextAddress: extraction && nextAddress(now.page, extraction),
      };
    },
    count({ child, slot: name, xpath }) {
      const group = evaluation && groupOf(evaluation, child);
      const slot = group && slotOf(group.draft, name);
      return slot ? matchesOf(group, slot, xpath).length : 0;
    },
    async adopt({ draft, from, taken }) {
      const { wrapper, notes, selected } = await adopt(await stage.read(), from, draft.wrapper, taken);
      return { draft: draftOf(wrapper), notes, selected };
    },
  };
}
