import { nextAddress } from '../../../crawl/next.ts';
import type { Page } from '../../../page/page.ts';
import { pageFor } from '../../../sources/embedded.ts';
import { readsJson } from '../../../wrapper/index.ts';
import type { Handlers } from '../../protocol/channel.ts';
import { detailsOf } from '../draft/details.ts';
import { type Draft, draftOf, type Picked, slotOf } from '../draft/draft.ts';
import { applyEdit } from '../draft/edit.ts';
import {
  type Evaluation,
  evaluate,
  inSource,
  matchesOf,
  shownExtraction,
  wholeOf,
  withSameWrapper,
} from '../draft/evaluation.ts';
import { offerOf } from '../draft/offer.ts';
import { carryTo } from '../draft/relearn.ts';
import { sourceOfSlot } from '../draft/sources.ts';
import type { Scene } from '../scene.ts';
import { Cursor } from '../screen/cursor.ts';
import { scrollFrom } from '../screen/geometry.ts';
import { Highlights } from '../screen/highlights.ts';
import { layerOf } from '../screen/layer.ts';
import { inSlices } from '../stage.ts';
import { adopt } from './adopting.ts';
import { dataRowsOf } from './data-rows.ts';
import { marksOf } from './marks.ts';
import type { LABELLER_MESSAGES } from './messages.ts';
import { describe, nameOf, pickedAt } from './pointing.ts';
import { createSuggester } from './suggesting.ts';

const keyOf = ({ xpath, seen }: Picked): string => `${xpath} ${seen}`;

/** The evaluation of a wrapper or of its child list, in the source of one of its slots. */
async function groupWith(main: Evaluation, child?: string, slot?: string): Promise<Evaluation | undefined> {
  const source = sourceOfSlot(wholeOf(main).draft, child, slot);
  const evaluation = source ? await inSlices(inSource(main, source)) : main;
  return child === undefined ? evaluation : evaluation.children.get(child);
}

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
    if (given.wrapper && readsJson(given.wrapper)) await inSlices(pageFor(page, 'json'));
    const draft = carryTo(page, given);
    if (evaluation?.page === page && !evaluation.whole && evaluation.draft.wrapper === draft.wrapper)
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
    ...createSuggester(scene),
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
      const page = edit.kind === 'click' ? pageClicked(edit.picked) : evaluation && wholeOf(evaluation).page;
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
      const whole = wholeOf(now);
      [evaluation, scene.held] = [now, whole.page];
      const onScreen = await inSlices(inSource(now, whole.page.kind === 'json' ? 'json' : 'markup'));
      drafted.show(await inSlices(marksOf(stage, onScreen, selected, child)));
      const group = await groupWith(now, child, selected);
      const slot = group && slotOf(group.draft, selected);
      const inner = group?.draft.twin && child !== undefined ? offerOf(group, true) : undefined;
      const offer = inner ? { ...inner, child } : offerOf(now);
      const offered = offer?.choices.includes('rows') ? offer.count : 0;
      const extraction = shownExtraction(now);
      const details = slot && detailsOf(group, slot);
      return {
        draft: whole.draft,
        extraction,
        offered,
        offer,
        details,
        nextAddress: extraction?.next && nextAddress(whole.page, extraction),
      };
    },
    data: async ({ query, open }) => inSlices(dataRowsOf(await stage.read(), query, open)),
    async count({ child, slot: name, xpath }) {
      const group = evaluation && (await groupWith(evaluation, child, name));
      const slot = group && slotOf(group.draft, name);
      return slot ? matchesOf(group, slot, xpath).length : 0;
    },
    async adopt({ draft, from, taken }) {
      const { wrapper, notes, selected } = await adopt(await stage.read(), from, draft.wrapper, taken);
      return { draft: draftOf(wrapper), notes, selected };
    },
  };
}
