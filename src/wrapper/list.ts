import * as v from 'valibot';
import { KEPT } from './limits.ts';
import { LocatorSchema } from './locator.ts';
import { Hashes, Vector } from './schemas.ts';

import { FingerprintSchema, KeysSchema } from './signature.ts';

/** Selects the first node of each record. */
const RecordLocatorSchema = v.object({
  ...LocatorSchema.entries,
  /** The record goes on over following siblings, up to where the next record starts. */
  run: v.optional(v.boolean()),
});

/** Where a list's records stood. */
const RegionSchema = v.object({
  /** Hashes of the tag and class pairs that held them, of their tables' header rows, and of the heading above the first. */
  holders: Hashes,
  headers: Hashes,
  heading: v.number(),
  /** Headings stood between them. */
  isGrouped: v.boolean(),
  /** They stood in several containers, and some of them were hidden. */
  isSplit: v.optional(v.boolean()),
  hasHidden: v.optional(v.boolean()),
});

/** XMLMiner's signature of the instance node, on one layout. */
const ListSignatureSchema = v.object({
  tag: v.pipe(v.string(), v.maxLength(200)),
  self: Vector,
  ancestors: Vector,
  siblings: Vector,
  descendants: Vector,
  /** The logarithm of a record's text length. */
  length: v.number(),
  /** The logarithms of how many records there were, and of how many texts one has. */
  count: v.number(),
  parts: v.number(),
  /** The share of the records with an image. */
  images: v.number(),
  /** The share of a record's texts that are each a whole link. */
  links: v.number(),
  /** A Bloom filter of the page's texts outside the list, in hexadecimal. */
  texts: v.optional(FingerprintSchema.entries.texts),
  /** It lies in navigation, a footer or a sidebar. */
  margin: v.boolean(),
  /** The tag and class pairs around the list, which tell an empty list from a redesign. */
  surroundings: Hashes,
  region: v.optional(RegionSchema),
  keys: v.optional(v.pick(KeysSchema, ['trail', 'others'])),
});

export const ListSchema = v.object({
  /** One for each layout, newest first. */
  locators: v.pipe(v.array(RecordLocatorSchema), v.nonEmpty(), v.maxLength(KEPT.locators)),
  signatures: v.optional(v.pipe(v.array(ListSignatureSchema), v.maxLength(KEPT.locators))),
  /** What the labelled records looked like themselves, and so is not left out. */
  allows: v.optional(v.array(v.picklist(['advert', 'header', 'note', 'footer', 'total']))),
  /** Hashes of the texts of records that the user left out. Their digits do not count, unless others differed only in those. */
  excluded: v.optional(Hashes),
  /** Hashes of the kinds of thing that stood among the labelled records and were none, and so are not reported. */
  passed: v.optional(Hashes),
  /** Hashes of the places of candidates that the user turned down. */
  rejected: v.optional(Hashes),
});

export type RecordLocator = v.InferOutput<typeof RecordLocatorSchema>;
export type Region = v.InferOutput<typeof RegionSchema>;
export type List = v.InferOutput<typeof ListSchema>;
export type ListSignature = v.InferOutput<typeof ListSignatureSchema>;
