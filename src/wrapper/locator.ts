import * as v from 'valibot';
import { LIMITS } from './limits.ts';

export const SelectorSchema = v.pipe(v.string(), v.nonEmpty(), v.maxLength(LIMITS.selectorLength));
/** A name that can stand unquoted in XPath. */
export const PLAIN_NAME = /^[A-Za-z_][\w.-]*$/;
const PlainName = v.pipe(v.string(), v.regex(PLAIN_NAME));

const SimpleTestSchema = v.variant('kind', [
  /** The attribute is present, and equals `value` when one is given. */
  v.object({ kind: v.literal('attribute'), name: PlainName, value: v.optional(v.string()) }),
  v.object({ kind: v.literal('class'), value: v.string() }),
  /** The qualified name of an element in a namespace. */
  v.object({ kind: v.literal('name'), value: v.string() }),
  /** The node's text equals, or starts with, a caption. Spaces are collapsed, no-break ones too. */
  v.object({ kind: v.literal('text'), value: v.string() }),
  v.object({ kind: v.literal('starts'), value: v.string() }),
]);

const AXES = ['child', 'descendant', 'following-sibling', 'preceding-sibling', 'parent'] as const;
const Tag = v.union([PlainName, v.picklist(['*', '#text', '#shadow-root', '#document'])]);
const Position = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));

const InnerStepSchema = v.object({
  axis: v.picklist(AXES),
  tag: Tag,
  tests: v.optional(v.array(SimpleTestSchema)),
  position: Position,
});

const TestSchema = v.variant('kind', [
  ...SimpleTestSchema.options,
  /** A relative path from the node finds something, or finds nothing. */
  v.object({ kind: v.picklist(['has', 'lacks']), steps: v.pipe(v.array(InnerStepSchema), v.nonEmpty()) }),
]);

/**
 * One XPath step. `position` counts the nodes that pass the tests, along the axis; on `descendant` it counts
 * among siblings, as `//li[2]` does. `#text` is a text node that is not blank. A child step to `#shadow-root`
 * or `#document` is a hop into an open shadow root or a same-origin frame.
 */
const StepSchema = v.object({ ...InnerStepSchema.entries, tests: v.optional(v.array(TestSchema)) });

/** Finds a node on one layout. Without `steps`, `xpath` is a JSONPath, or an XPath of the user's own. */
export const LocatorSchema = v.object({
  xpath: SelectorSchema,
  attribute: v.optional(v.string()),
  /** On this layout the value has a node to itself, so the slot's `part` does not apply. */
  whole: v.optional(v.boolean()),
  /** From 0: the table column that the first step means, where spanning cells make it other than its position. */
  column: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  steps: v.optional(v.pipe(v.array(StepSchema), v.maxLength(LIMITS.depth))),
});

export type Test = v.InferOutput<typeof TestSchema>;
export type Step = v.InferOutput<typeof StepSchema>;
export type Locator = v.InferOutput<typeof LocatorSchema>;
