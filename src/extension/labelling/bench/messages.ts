import * as v from 'valibot';
import { type Extraction, type Wrapper, WrapperSchema } from '../../../model/index.ts';
import { message, type ReplyOf, type RequestOf } from '../../protocol/channel.ts';
import type { Outcome } from '../draft/click.ts';
import type { Details } from '../draft/details.ts';
import { type Draft, DraftSchema, type Picked } from '../draft/draft.ts';
import { ChoiceSchema, EditSchema } from '../draft/edit.ts';
import { DIRECTIONS } from '../screen/cursor.ts';
import type { Box, Point } from '../screen/geometry.ts';

const point = v.object({ x: v.number(), y: v.number() });
const draft = DraftSchema;
const wrapper = WrapperSchema;
const choices = v.array(ChoiceSchema);

/** What the cursor is on. */
export interface Pointed {
  description: string;
  box: Box;
  /** A frame of another origin, which its own bench must look into. */
  frame?: { place: string; url: string; origin: Point; unit: Point };
}

export interface Preview {
  draft: Draft;
  extraction?: Extraction;
  /** How many records are on offer. */
  offered: number;
  details?: Details;
}

/** What can be asked of one document's bench, directly or, in a frame of another origin, through the background. */
export const BENCH_MESSAGES = {
  /** Where its frame stands among the tab's frames. */
  place: message({}).gives<string>(),
  /** With no point the cursor leaves, and with `from` it selects text. */
  point: message({ point: v.optional(point), from: v.optional(point) }).gives<Pointed | undefined>(),
  step: message({ direction: v.picklist(DIRECTIONS) }).gives<Pointed | undefined>(),
  /** Says whether anything under the cursor scrolled. */
  scroll: message({ by: point }).gives<boolean>(),
  take: message({ attribute: v.optional(v.string()) }).gives<Picked | undefined>(),
  edit: message({ draft, edit: EditSchema, taken: v.array(v.string()) }).gives<Outcome>(),
  /** Extracts with the draft, and outlines what it finds. With no draft the outlines go. */
  preview: message({ draft: v.optional(draft), selected: v.optional(v.string()) }).gives<Preview | undefined>(),
  count: message({ slot: v.string(), xpath: v.string() }).gives<number>(),
  /** Paths from `hold`ing checks are later resolved in the page as it was then. */
  check: message({ wrapper, hold: v.boolean() }).gives<Extraction>(),
  highlight: message({ paths: v.array(v.string()) }).gives<void>(),
  accept: message({ wrapper, choices: v.optional(choices) }).gives<Wrapper>(),
  reject: message({ wrapper, choices }).gives<Wrapper>(),
};

type Messages = typeof BENCH_MESSAGES;
export type BenchHandlers = {
  [Type in keyof Messages]: (
    request: RequestOf<Messages[Type]>,
  ) => ReplyOf<Messages[Type]> | Promise<ReplyOf<Messages[Type]>>;
};
export type Bench = <Type extends keyof Messages>(
  type: Type,
  request: RequestOf<Messages[Type]>,
) => Promise<ReplyOf<Messages[Type]>>;
