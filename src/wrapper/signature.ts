import * as v from 'valibot';
import { Hashes, Vector, Words } from './schemas.ts';

/** The evidence that ranking compares candidates with. Page text other than the caption stands only as hashes. */
export const SignatureSchema = v.object({
  /** The nested tags that hold just the value, from the outside in, and the tags above them, from the inside out. */
  tags: Words,
  trail: Words,
  traits: v.number(),
  /** XMLMiner's regions as one vector: its own names, then its ancestors', descendants' and siblings'. */
  names: Vector,
  /** The stems of its own names alone. */
  ownNames: Words,
  /** In a list, how many levels it lies below its record. */
  depth: v.number(),
  /** A sibling beside it has its tag and names. */
  hasTwin: v.boolean(),
  /** Its tag and class, with how many nodes have those and how many of those come before it. */
  tagClass: v.number(),
  tagClassCount: v.number(),
  tagClassRank: v.number(),
  /** The words of its link, image and label attributes. */
  marks: Hashes,
  /** The text that tells its row or card from the ones like it, and how many of those come before. */
  key: v.number(),
  keyRank: v.number(),
  /** How many items the list that holds it has, and how many come before it. */
  itemCount: v.number(),
  itemRank: v.number(),
  /** The share of that list's items that start with a number. */
  itemNumbers: v.number(),
  /** Distances in texts: from the top of the page, from the main heading and from the heading above. */
  place: v.number(),
  fromTitle: v.number(),
  fromHeading: v.number(),
  caption: v.optional(v.pipe(v.string(), v.maxLength(200))),
  captionStrength: v.number(),
  /** The caption is the start of the value's own text, as in "ISBN: 978…". */
  captionInside: v.boolean(),
  /** The texts on either side, their words, and the words of the headings above. */
  before: v.number(),
  after: v.number(),
  wordsBefore: Hashes,
  wordsAfter: Hashes,
  heading: Hashes,
  /** Its length, its share of the line that it is in, and the blocks that it holds. */
  length: v.number(),
  lineShare: v.number(),
  blocks: v.number(),
  /** When it is the first of many values: their number and length, and whether they are the page's longest text. */
  series: v.optional(v.object({ count: v.number(), length: v.number(), isLongest: v.boolean() })),
  /** How many texts like it stand between the main heading and it. */
  likesBefore: v.optional(v.number()),
  /** How many siblings with text have its tag. */
  likeSiblings: v.optional(v.number()),
  /** How many cells its table row has. */
  rowCells: v.optional(v.number()),
  /** The keys of the page's metadata that repeat it. */
  metadata: Words,
});

/** Where a JSON value stands. */
export const KeysSchema = v.object({
  /** The keys down to it, from its record or its document. */
  trail: Words,
  /** The name or the place of each item on the way. */
  picks: Words,
  /** Hashes of the keys of its object, and its own place among them. */
  beside: Hashes,
  rank: v.number(),
  /** Hashes of the trails of what was there too, and was not chosen. */
  others: Hashes,
});

/** What a slot's values are like across the records of one labelled page. Texts stand only as hashes. */
export const ProfileSchema = v.object({
  /** The id of that page's fingerprint. */
  page: v.optional(v.number()),
  /** Shares of the values: of each format, and of each shape. */
  formats: Vector,
  shapes: Vector,
  /** The first few values. */
  values: Hashes,
  /** The share of the records that have a value. */
  filled: v.number(),
  /** The share of the values that differ from all the others, or -1 when there is only one. */
  distinct: v.number(),
  /** The rest are means over the values. `length` is a logarithm, and `textLength` is that of an attribute's element. */
  length: v.number(),
  textLength: v.number(),
  digits: v.number(),
  /** -1 in a script that has none. */
  capitals: v.number(),
  signs: v.number(),
  /** Is an address that points into a page. */
  fragments: v.number(),
  /** How much of the record's text comes before it. */
  place: v.number(),
});

/** What is kept of a labelled page, to tell whether another has its template or its content. */
export const FingerprintSchema = v.object({
  id: v.number(),
  /** A sample of its tag and class pairs. */
  looks: Hashes,
  /** The words of its title, and its main heading. */
  title: Hashes,
  heading: v.number(),
  /** A Bloom filter of its texts and its tag and class pairs, in hexadecimal. */
  texts: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/), v.maxLength(4096)),
  /** The length of its text. */
  length: v.number(),
  /** It looked like a login, consent or error page itself. */
  barrier: v.boolean(),
});

export type Signature = v.InferOutput<typeof SignatureSchema>;
export type Keys = v.InferOutput<typeof KeysSchema>;
export type Profile = v.InferOutput<typeof ProfileSchema>;
export type Fingerprint = v.InferOutput<typeof FingerprintSchema>;
