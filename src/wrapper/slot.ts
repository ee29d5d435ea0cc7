import * as v from 'valibot';
import { KEPT, LIMITS } from './limits.ts';
import { LocatorSchema } from './locator.ts';
import { RuleSchema } from './rules/index.ts';
import { Hashes } from './schemas.ts';
import { KeysSchema, ProfileSchema, SignatureSchema } from './signature.ts';

export const NameSchema = v.pipe(v.string(), v.regex(/\S/, 'A name cannot be blank'), v.maxLength(200));
const Short = v.pipe(v.string(), v.maxLength(LIMITS.selectorLength));

const ExampleSchema = v.object({
  /** The labelled text or attribute, cut to a bounded length. */
  value: Short,
  attribute: v.optional(v.string()),
  /** The full path, which template search starts from. */
  path: v.string(),
  /** The id of its page's fingerprint. */
  page: v.number(),
  /** The tag and class pairs around it, which tell whether its part of the template has changed. */
  surroundings: Hashes,
  /** The tag and class pairs of the nearest elements that held it and were the only ones of their kind. */
  homes: v.optional(Hashes),
  /** Hashes of its place, and of the places of what looked like it and was not chosen. */
  place: v.optional(v.number()),
  lookAlikes: v.optional(Hashes),
  /** Hashes of the words that went with it, when it is a price. */
  terms: v.optional(Hashes),
  /** The tag and class pairs within it that a style hid or struck out. */
  unread: v.optional(Hashes),
  /** Two of its texts ran together. */
  isGlued: v.optional(v.boolean()),
  keys: v.optional(KeysSchema),
  signature: SignatureSchema,
});

/** Part of a node's text: what follows `after` (else the start), up to `before` (else the end). */
const PartSchema = v.object({
  after: v.optional(Short),
  before: v.optional(Short),
  /** The value itself has words with a colon. Otherwise they are the next caption, and end the part. */
  colons: v.optional(v.boolean()),
  /** A capitalised word may stand before a caption mark. Otherwise it makes another caption, as in "List Price:". */
  loose: v.optional(v.boolean()),
  /** How often `after` stands in the text, when it is a bare separator. With another count, the pieces have shifted. */
  separators: v.optional(v.number()),
  /** The kind of the labelled value, which bounds the part where the marks do not. */
  shape: v.optional(v.picklist(['address', 'date', 'price', 'year', 'serial', 'number', 'measure', 'code', 'name'])),
  /** How many words the labelled value has, when it is short. Marks that enclose many more have missed its end. */
  words: v.optional(v.number()),
});

/** Applied in this order. A value that a step cannot read is withheld. */
const CleanSchema = v.object({
  /** Dropped from the start of the text. */
  caption: v.optional(Short),
  /** Keeps the first group of the match, or the whole match. */
  pattern: v.optional(Short),
  /** The last three keep a block's structure. They are written before the pattern applies. */
  type: v.optional(v.picklist(['number', 'currency', 'date', 'url', 'paragraphs', 'markdown', 'html'])),
  /** Settles `1.299` and `03/04/2026`. When this is absent, the column or the page's language does. */
  locale: v.optional(Short),
});

/**
 * A candidate that the user turned down, as a hash of its place. Where the slot was once labelled in that place,
 * `box` is a hash of what stands around it. Format version 1 kept one of its selector.
 */
const RejectionSchema = v.union([
  v.object({ place: v.number(), box: v.optional(v.number()) }),
  v.object({ selector: v.number() }),
]);

export const SlotSchema = v.object({
  name: NameSchema,
  /** One for each layout, newest first. In a list they start at the record, unless `scope` is `page`. */
  locators: v.pipe(v.array(LocatorSchema), v.nonEmpty(), v.maxLength(KEPT.locators)),
  rules: v.pipe(v.array(RuleSchema), v.maxLength(50)),
  part: v.optional(PartSchema),
  clean: v.optional(CleanSchema),
  /** Every match is a value, as with tags. */
  many: v.optional(v.boolean()),
  /** In a list: read once from the page, or from the heading above each group of records. Its locators start at the page. */
  scope: v.optional(v.picklist(['page', 'heading'])),
  /** Its absence is not drift. */
  optional: v.optional(v.boolean()),
  /** Texts that stand where there is no value, such as "Price on request". They give none, and are not drift. */
  nonValues: v.optional(v.pipe(v.array(Short), v.maxLength(50))),
  /** Labelled words that are values among its numbers, such as "Free". */
  literals: v.optional(v.pipe(v.array(Short), v.maxLength(50))),
  /** The URL pattern of the cross-origin frame that holds it. */
  frame: v.optional(Short),
  /** Only the page's scripts create it, so it is not in the served HTML. */
  scripted: v.optional(v.boolean()),
  /** For an API's cursor, in the paging slot: the query parameter that takes it. */
  parameter: v.optional(NameSchema),
  /** Newest first. */
  examples: v.pipe(v.array(ExampleSchema), v.nonEmpty(), v.maxLength(KEPT.examples)),
  /** In a list: one for each page that an example comes from. */
  profiles: v.optional(v.pipe(v.array(ProfileSchema), v.maxLength(KEPT.examples))),
  /** In a list: hashes of places away from its selector, in records of another build, that the user has accepted. */
  accepted: v.optional(Hashes),
  rejected: v.optional(v.pipe(v.array(RejectionSchema), v.maxLength(KEPT.rejections))),
});

export type Example = v.InferOutput<typeof ExampleSchema>;
export type Part = v.InferOutput<typeof PartSchema>;
export type Clean = v.InferOutput<typeof CleanSchema>;
export type Rejection = v.InferOutput<typeof RejectionSchema>;
export type Slot = v.InferOutput<typeof SlotSchema>;
