/// <reference lib="dom" preserve="true" />

export interface Attribute {
  readonly name: string;
  readonly value: string;
}

/** An element, a text node that is not blank, a shadow root or a document. */
export interface PageNode {
  /** Its place in `Page.nodes`. Its descendants are the nodes from `id + 1` up to `end`. */
  readonly id: number;
  end: number;
  /** Lower case in HTML, the qualified name in XML, or `#text`, `#shadow-root` or `#document`. */
  readonly tag: string;
  /** In a namespace that a plain XPath name does not match. */
  readonly foreign: boolean;
  readonly attributes: readonly Attribute[];
  /** Elements with the same `class` attribute share one array, so what follows from it is worked out once. */
  readonly classes: readonly string[];
  readonly parent: PageNode | null;
  children: PageNode[];
  readonly depth: number;
  /** Its place in `parent.children`. */
  readonly index: number;
  /** From 1, among siblings of its tag. A text node counts blank ones too, as XPath does. */
  readonly position: number;
  /** Offsets into `Page.text`. */
  textStart: number;
  textEnd: number;
  /** Offsets into `Page.raw`. */
  readonly rawStart: number;
  rawEnd: number;
  /** `Trait` bits, its own and its ancestors'. */
  traits: number;
  /** The `Trait` bits of all the text within it. */
  textTraits: number;
  /** The parser's or the browser's own node. */
  readonly source: unknown;
  /** What has been worked out from it so far. See `perNode`. */
  derived: Map<unknown, unknown> | undefined;
}

/** The page as a DOM, which only a user's own XPath and the extension need. */
export interface PageDom {
  /** Throws when the XPath is invalid or does not select nodes. */
  evaluate(xpath: string, context: Node): Node[];
  domOf(node: PageNode): Node;
  nodeOf(node: Node): PageNode | undefined;
}

/** What a source's markup can tell about its values. The matcher asks this, and never which source it has. */
export interface Cues {
  /** It is laid out for a reader, with headings, captions, tables and text that may be hidden. */
  readonly layout: boolean;
  /** A tag names what it holds, as `<price>` does. */
  readonly names: boolean;
  /** An attribute is as likely to hold a value as a text is. */
  readonly attributes: boolean;
  /** A key names one value in its object, as in JSON. Only a scalar is a value, and its place says little. */
  readonly keys?: boolean;
  /** Its styles are a browser's, and not only those that the document declares itself. */
  readonly computedStyles?: boolean;
}

export const HTML_CUES: Cues = { layout: true, names: false, attributes: false };
export const XML_CUES: Cues = { layout: false, names: true, attributes: true };
export const JSON_CUES: Cues = { layout: false, names: true, attributes: false, keys: true };

/** A document, read once into a flat index that all slots share. */
export interface Page {
  readonly url: string | undefined;
  /** The syntax of its names and addresses. */
  readonly kind: 'html' | 'xml' | 'json';
  readonly cues: Cues;
  readonly root: PageNode;
  /** In document order. */
  readonly nodes: readonly PageNode[];
  /** The nodes of each tag, in document order. */
  readonly byTag: ReadonlyMap<string, readonly PageNode[]>;
  /** All text, with spaces collapsed and a space between blocks. */
  readonly text: string;
  /** All text as it stands, without scripts and styles. */
  readonly raw: string;
  /** The bodies of its JSON-LD scripts. */
  readonly linkedData: readonly string[];
  /** The body of one of its scripts. */
  codeOf(script: PageNode): string;
  readonly dom: PageDom;
  /** When the text lacks a page's end tags, the sources of the nodes that may have lost their end. */
  readonly cutOff?: ReadonlySet<unknown>;
  /** Some of its bytes did not fit its encoding, so a `\ufffd` in it is a loss, and not the site's own text. */
  readonly isLossy?: boolean;
  /** The address that a browser loaded it from. Its scripts may since have shown another page in it. */
  readonly loadedFrom?: string;
  /** What has been worked out from it so far. See `perPage`. */
  readonly derived: Map<unknown, unknown>;
}

/** Where a value is read: a node's text, or one of its attributes. */
export interface Target {
  readonly node: PageNode;
  readonly attribute?: string;
}

/** The code of `#`, which starts the tag of every node that is no element. */
const NUMBER_SIGN = 35;

export const isElementTag = (tag: string): boolean => tag.charCodeAt(0) !== NUMBER_SIGN;

export const isElement = (node: PageNode): boolean => isElementTag(node.tag);
export const contains = (outer: PageNode, inner: PageNode): boolean => outer.id <= inner.id && inner.id < outer.end;
export const textLength = (node: PageNode): number => node.textEnd - node.textStart;
export const textOf = (page: Page, node: PageNode): string => page.text.slice(node.textStart, node.textEnd);
export const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function attributeOf(node: Pick<PageNode, 'attributes'>, name: string): string | undefined {
  for (const attribute of node.attributes) if (attribute.name === name) return attribute.value;
  return undefined;
}

/** A target's text as it stands in the page. */
export function rawOf(page: Page, { node, attribute }: Target): string {
  return attribute ? (attributeOf(node, attribute) ?? '') : page.raw.slice(node.rawStart, node.rawEnd);
}

/** From the parent up to the document. */
export function ancestorsOf(node: PageNode): PageNode[] {
  const ancestors: PageNode[] = [];
  for (let at = node.parent; at; at = at.parent) ancestors.push(at);
  return ancestors;
}

export function commonAncestor(a: PageNode, b: PageNode): PageNode {
  let at = a;
  while (at.parent && !contains(at, b)) at = at.parent;
  return at;
}
