import * as v from 'valibot';
import { message } from '../../protocol/channel.ts';
import { DraftSchema, type Picked } from '../../protocol/draft.ts';
import { type Preview, SOLVER_MESSAGES } from '../../protocol/to-solver.ts';
import { DIRECTIONS } from '../screen/cursor.ts';
import type { Box, Point } from '../screen/geometry.ts';

const point = v.object({ x: v.number(), y: v.number() });

/** What the cursor is on. */
export interface Pointed {
  description: string;
  box: Box;
  /** A frame of another origin, which its own labeller must look into. */
  frame?: { place: string; url: string; origin: Point; unit: Point };
}

/** What the panel asks of one document. */
export const LABELLER_MESSAGES = {
  /** With no point the cursor leaves, and with `from` it selects text. */
  point: message({ point: v.optional(point), from: v.optional(point) }).gives<Pointed | undefined>(),
  step: message({ direction: v.picklist(DIRECTIONS) }).gives<Pointed | undefined>(),
  /** Says whether anything under the cursor scrolled. */
  scroll: message({ by: point }).gives<boolean>(),
  /** What the cursor is on, for a `click` edit or, if it `isRepair`, for `accept`. Either uses the page as it is now. */
  take: message({ attribute: v.optional(v.string()), isRepair: v.boolean() }).gives<Picked | undefined>(),
  edit: SOLVER_MESSAGES.edit,
  adopt: SOLVER_MESSAGES.adopt,
  /** Extracts with the draft, and outlines what it finds. With no draft the outlines go. */
  preview: message({ draft: v.optional(DraftSchema), selected: v.optional(v.string()) }).gives<Preview | undefined>(),
  /** In the last preview. */
  count: message({ slot: v.string(), xpath: v.string() }).gives<number>(),
};
