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
  /** Its tag and classes, with how many nodes look like that and how many of those come before it. */
  look: v.number(),
  lookCount: v.number(),
  lookRank: v.number(),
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
  /** Where the page's metadata repeats it. */
  echoes: Words,
});

/** What is kept of a labelled page, to tell whether another has its template or its content. */
export const SketchSchema = v.object({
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
export type Sketch = v.InferOutput<typeof SketchSchema>;
