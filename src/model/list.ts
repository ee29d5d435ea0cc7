import * as v from 'valibot';
import { KEPT } from './limits.ts';
import { LocatorSchema } from './locator.ts';

/** Selects the first node of each record. */
const RecordLocatorSchema = v.object({
  ...LocatorSchema.entries,
  /** The record goes on over following siblings, up to where the next record starts. */
  run: v.optional(v.boolean()),
});

export const ListSchema = v.object({
  /** One for each layout, newest first. */
  locators: v.pipe(v.array(RecordLocatorSchema), v.nonEmpty(), v.maxLength(KEPT.locators)),
});

export type RecordLocator = v.InferOutput<typeof RecordLocatorSchema>;
export type List = v.InferOutput<typeof ListSchema>;
