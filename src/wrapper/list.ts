import * as v from 'valibot';
import { KEPT } from './limits.ts';
import { LocatorSchema } from './locator.ts';
import { Hashes, Vector, Words } from './schemas.ts';

import { SketchSchema } from './signature.ts';

/** Selects the first node of each record. */
const RecordLocatorSchema = v.object({
  ...LocatorSchema.entries,
  /** The record goes on over following siblings, up to where the next record starts. */
  run: v.optional(v.boolean()),
});

/** What a slot's values are like across a list, on one layout. Page text other than the caption stands only as hashes. */
export const ProfileSchema = v.object({
  attribute: v.optional(v.string()),
  /** The tags from the record down to a typical value. */
  trail: Words,
  /** TF-IDF vectors of the value's own names, and of those above it in the record. */
  self: Vector,
  ancestors: Vector,
  /** Its column's header, or the caption that each record repeats. */
  caption: v.optional(v.pipe(v.string(), v.maxLength(200))),
  /** Shares of the values: of each format, of each shape, and with each of the commonest words. */
  formats: Vector,
  shapes: Vector,
  words: Vector,
  /** The first few values. */
  values: Hashes,
  /** The share of the records that have a value, and of the values that differ from all the others. */
  filled: v.number(),
  distinct: v.number(),
  /** The rest are means over the values. `length` is a logarithm, and `textLength` is that of an attribute's element. */
  length: v.number(),
  textLength: v.number(),
  digits: v.number(),
  capitals: v.number(),
  signs: v.number(),
  /** Is an address that points into a page. */
  fragments: v.number(),
  heading: v.number(),
  link: v.number(),
  /** Hidden or struck out. */
  unseen: v.number(),
  /** Has siblings just like it. */
  twins: v.number(),
  /** How much of the record's text comes before it, and how much of its own line it is. */
  place: v.number(),
  lineShare: v.number(),
  /** Holds several blocks of text. */
  blocks: v.number(),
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
  texts: v.optional(SketchSchema.entries.texts),
  /** It lies in navigation, a footer or a sidebar. */
  margin: v.boolean(),
  /** The tag and class pairs around the list, which tell an empty list from a redesign. */
  surroundings: Hashes,
});

export const ListSchema = v.object({
  /** One for each layout, newest first. */
  locators: v.pipe(v.array(RecordLocatorSchema), v.nonEmpty(), v.maxLength(KEPT.locators)),
  signatures: v.optional(v.pipe(v.array(ListSignatureSchema), v.maxLength(KEPT.locators))),
  /** What the labelled records looked like themselves, and so is not left out. */
  allows: v.optional(v.array(v.picklist(['advert', 'header', 'note', 'footer']))),
  /** Hashes of the texts of records that the user left out, and that no selector could tell from the others. */
  excluded: v.optional(Hashes),
  /** Hashes of the places of candidates that the user turned down. */
  rejected: v.optional(Hashes),
});

export type RecordLocator = v.InferOutput<typeof RecordLocatorSchema>;
export type List = v.InferOutput<typeof ListSchema>;
export type Profile = v.InferOutput<typeof ProfileSchema>;
export type ListSignature = v.InferOutput<typeof ListSignatureSchema>;
