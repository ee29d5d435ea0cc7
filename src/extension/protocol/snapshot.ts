import * as v from 'valibot';

const NodeSchema = v.object({
  /** The place of its parent, or of the element whose shadow root or frame document it is. */
  parent: v.number(),
  /** As a `PageNode` has it, or `#comment`. */
  tag: v.string(),
  attributes: v.optional(v.array(v.object({ name: v.string(), value: v.string() }))),
  /** Of an element that is not of its document's own kind. */
  namespace: v.optional(v.string()),
  data: v.optional(v.string()),
});

/** A document at one moment, as plain data in document order. What was typed into a form is in no node. */
export const SnapshotSchema = v.object({
  kind: v.picklist(['html', 'xml']),
  url: v.string(),
  nodes: v.array(NodeSchema),
});

export type SnapshotNode = v.InferOutput<typeof NodeSchema>;
export type Snapshot = v.InferOutput<typeof SnapshotSchema>;
