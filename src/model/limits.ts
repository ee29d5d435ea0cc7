/** Input past these is refused. Each is well above real pages and wrappers. */
export const LIMITS = {
  documentBytes: 50_000_000,
  /** In characters. Parsing HTML can take 32 bytes of memory for each. */
  htmlLength: 20_000_000,
  /** In characters: all that an XML document's own entities expand to. */
  entityText: 1_000_000,
  depth: 512,
  nodes: 1_000_000,
  wrapperBytes: 5_000_000,
  slots: 200,
  selectorLength: 5_000,
} as const;

/** How much a slot remembers. The oldest entry gives way, which bounds a wrapper's size. */
export const KEPT = { locators: 6, examples: 6, rejections: 30, exampleLength: 300 } as const;
