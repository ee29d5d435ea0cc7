import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionOf } from '../../page/captions.ts';
import { leavesOf, outermost } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { contains, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { checkedSteps, walk } from '../../selectors/locate.ts';
import { formatOf } from '../../text/formats.ts';
import { quote } from '../../text/phrases.ts';
import { stemsOf } from '../../text/words.ts';
import { isPriceSlot } from '../evidence/prices.ts';
import type { Cell } from '../query.ts';
import { named } from '../signals/slot-name.ts';
import type { Veto } from './veto.ts';
import { isConfirmed, isOnPage } from './veto.ts';

/** Values with no more texts than this between their starts stand together. */
const NEAR = 3;

const leavesBefore = (page: Page, node: PageNode): number => leavesOf(page).before[node.id] as number;

/** Whether another value of a figure's format and tag stands near it, under a caption of its own. */
function hasCaptionedTwin(page: Page, { node, text }: Cell): boolean {
  const place = leavesBefore(page, node);
  return leavesOf(page)
    .all.slice(Math.max(0, place - NEAR), place + NEAR + 1)
    .map(outermost)
    .some(
      (other) =>
        other.tag === outermost(node).tag &&
        textOf(page, other) !== text &&
        formatOf(textOf(page, other)) === formatOf(text) &&
        (captionOf(page, other)?.strength ?? 0) >= SURE_CAPTION,
    );
}

/** What says that a page's one value is now one of several like it. */
export const twinVetoes = {
  oneOfSeveralMatches: {
    // A badge with the value's markup, or the date that an event was moved from. Prices settle it in their box.
    ofColumn(it) {
      const { query, column, cell, was } = it;
      if (!isOnPage(it) || !column.stored?.ambiguity || cell.text === it.example.value || isPriceSlot(query.slot))
        return false;
      const others = query.stored
        .map(({ cells }) => cells[0])
        .filter(
          ({ node, text }) => text !== cell.text && Math.abs(leavesBefore(query.page, node) - it.now.place) <= NEAR,
        );
      const [other] = others;
      // The first of a list, or of a row of like links such as genres, stands for them unless the page's data lists them.
      const isSeries = was.itemCount > 1 || (was.traits & Trait.link && other?.node.classes === cell.node.classes);
      const isFirst = isSeries && column.stored.rank === 0;
      const isSingledOut = (isFirst || isConfirmed(query, cell)) && !others.some((each) => isConfirmed(query, each));
      return other !== undefined && !isSingledOut && `stands beside ${quote(other.text)}, which the selector finds too`;
    },
  },
  oneOfCaptionedFigures: {
    // An instalment beside the full price, or one score of several.
    ofColumn(it) {
      const { query, column, cell, was, now } = it;
      const outer = outermost(cell.node);
      // "Total for 3 nights" is no sure caption, yet it shares a box with its figure alone.
      const isCaptioned =
        now.captionStrength >= SURE_CAPTION || (outer.index === 1 && outer.parent?.children.length === 2);
      const isNewlyCaptioned = isOnPage(it) && !column.stored && !was.caption && isCaptioned;
      return (
        isNewlyCaptioned &&
        /^(price|number)$/.test(formatOf(cell.text) ?? '') &&
        !named(it, (word) => stemsOf(now.caption ?? '').includes(word)) &&
        !isConfirmed(query, cell) &&
        hasCaptionedTwin(query.page, cell) &&
        'is one of several figures with captions, and the example had none'
      );
    },
  },
  inAnotherBox: {
    // Tomorrow's forecast, when today's has no such value.
    ofColumn(it) {
      const { query, cell, sameTemplate } = it;
      if (!isOnPage(it) || sameTemplate <= 0.5 || query.stored.length || isConfirmed(query, cell)) return false;
      const steps = (query.slot.locators[0] && checkedSteps(query.slot.locators[0])) ?? [];
      const level = steps.slice(0, -1).findLastIndex(({ position, tests }) => position && tests);
      const step = steps[level];
      const isElsewhere =
        step !== undefined &&
        steps.at(-1)?.tests !== undefined &&
        walk(query.page, steps.slice(0, level + 1)).length > 0 &&
        walk(query.page, steps.with(level, { ...step, position: undefined })).some((node) =>
          contains(outermost(node), cell.node),
        );
      return isElsewhere && 'is in another box like the one that held the value';
    },
  },
} satisfies Record<string, Veto>;
