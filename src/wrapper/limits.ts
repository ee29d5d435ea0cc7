/** Input past these is refused. Each is well above real pages and wrappers. */
export const LIMITS = {
  documentBytes: 50_000_000,
  /** In characters. Parsing HTML or XML can take 32 bytes of memory for each. */
  textLength: 20_000_000,
  /** In characters: an XML document's own entities, as they are declared and wherever they are used. */
  entityText: 1_000_000,
  /** On one element. */
  xmlAttributes: 1_000,
  depth: 512,
  nodes: 1_000_000,
  /** In a JSON document, or in all the JSON of a page. Objects and arrays count too. */
  jsonValues: 400_000,
  jsonDepth: 500,
  /** Outside a browser, a hand-written XPath needs a copy of the page, at about a kilobyte for each node. */
  xpathNodes: 600_000,
  wrapperBytes: 5_000_000,
  slots: 200,
  childLists: 20,
  /** The lines of a wrapper's `starts`. */
  starts: 1000,
  selectorLength: 5_000,
  /** A CSV that a scraper is rescued from. */
  csvBytes: 10_000_000,
  csvRows: 200_000,
  /** A table in CSV or JSON that a run is compared with. */
  oldTableBytes: 100_000_000,
  /** In an Excel sheet: its last row times its last column. */
  sheetCells: 10_000_000,
  /** In a sitemap or a schema that is imported. */
  importedSelectors: 500,
} as const;

/** How much a slot remembers. The oldest entry gives way, which bounds a wrapper's size. */
export const KEPT = { locators: 6, examples: 6, rejections: 30, exampleLength: 300 } as const;
