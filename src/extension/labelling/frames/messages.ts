import * as v from 'valibot';
import type { Extraction } from '../../../wrapper/index.ts';
import { message } from '../../protocol/channel.ts';
import type { Outcome } from '../draft/click.ts';
import type { Details } from '../draft/details.ts';
import { type Draft, DraftSchema, type Picked } from '../draft/draft.ts';
import { EditSchema } from '../draft/edit.ts';
import type { Offer } from '../draft/offer.ts';
import { DIRECTIONS } from '../screen/cursor.ts';
import type { Box, Point } from '../screen/geometry.ts';
import type { DataRows } from './data-rows.ts';
import type { Suggested, SuggestionPreview } from './suggesting.ts';

const point = v.object({ x: v.number(), y: v.number() });
const draft = DraftSchema;
const child = v.optional(v.string());

/** What was pasted, and any file, in base64. */
const ImportSchema = v.object({ text: v.string(), file: v.optional(v.string()) });
export type Import = v.InferOutput<typeof ImportSchema>;

/** What the cursor is on. */
export interface Pointed {
  description: string;
  box: Box;
  /** A frame of another origin, which its own labeller must look into. */
  frame?: { place: string; url: string; origin: Point; unit: Point };
}

export interface Preview {
  draft: Draft;
  extraction?: Extraction;
  /** How many records are on offer as the wrapper's own. */
  offered: number;
  /** What can be made of records that repeat, and the child list that they are in. */
  offer?: Offer & { child?: string };
  details?: Details;
  /** Where the Next link leads. */
  nextAddress?: string;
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
  edit: message({ draft, edit: EditSchema, taken: v.array(v.string()) }).gives<Outcome>(),
  /** Extracts with the draft, and outlines what it finds. With no draft the outlines go. */
  preview: message({ draft: v.optional(draft), selected: v.optional(v.string()), child }).gives<Preview | undefined>(),
  count: message({ child, slot: v.string(), xpath: v.string() }).gives<number>(),
  data: message({ query: v.string(), open: v.array(v.string()) }).gives<DataRows>(),
  /** Gives nothing if a later request has ended it. */
  suggest: message({}).gives<Suggested[] | undefined>(),
  /** Learns a suggested draft, and outlines what it finds. With no draft the outlines go. */
  showSuggestion: message({ draft: v.optional(draft), scrolls: v.optional(v.boolean()) }).gives<
    SuggestionPreview | undefined
  >(),
  adopt: message({ draft, from: ImportSchema, taken: v.array(v.string()) }).gives<Outcome>(),
};
