import { InputError } from '../common/errors.ts';
import { HOP, isJsonPath, PLAIN_NAME, xpathLiteral } from '../wrapper/index.ts';
import { isAffordable } from './cost.ts';
import { withinPage } from './derived.ts';
import { findJson, jsonPathOf } from './json.ts';
import { namespaceAdvice } from './namespaces.ts';
import { isElement, type Page, type PageNode, type Target } from './page.ts';

/** Whether XPath can name the element in a way that browsers and lxml read alike. */
export function isNameable(page: Page, { tag, foreign }: PageNode): boolean {
  return page.kind === 'xml' ? foreign || PLAIN_NAME.test(tag) : /^[a-z][a-z0-9-]*$/.test(tag);
}

const elementRanks = withinPage(
  (_, parent: PageNode) => new Map(parent.children.filter(isElement).map((child, at) => [child, at + 1])),
);

function segmentOf(page: Page, node: PageNode): string {
  if (node.tag === '#text') return `/text()[${node.position}]`;
  if (!isElement(node)) return HOP;
  if (!isNameable(page, node)) return `/*[${elementRanks(page, node.parent as PageNode).get(node)}]`;
  return `/${node.foreign ? `*[name()=${xpathLiteral(node.tag)}]` : node.tag}[${node.position}]`;
}

const pathTo: (page: Page, node: PageNode) => string = withinPage((page, node: PageNode): string =>
  node.parent ? pathTo(page, node.parent) + segmentOf(page, node) : '',
);

/** The node's full path, such as `/html[1]/body[1]/p[2]`. */
export const absolutePath = (page: Page, node: PageNode): string =>
  page.kind === 'json' ? jsonPathOf(page, node) : pathTo(page, node) || '/';

const SEGMENT = /\/(?:[\w.-]+|text\(\)|\*(?:\[name\(\)='[^']+'\])?)\[\d+\]| >>> /g;

/** The segments of a full path, or undefined for any other XPath. */
export function segmentsOf(path: string): string[] | undefined {
  const segments = path.match(SEGMENT);
  return segments?.join('') === path ? segments : undefined;
}

const childrenBySegment = withinPage(
  (page, parent: PageNode) => new Map(parent.children.map((child) => [segmentOf(page, child), child])),
);

/** The deepest node on the way down a full path, which is at depth `segments.length` if the path holds. */
export function followPath(page: Page, segments: string[]): PageNode {
  let node = page.root;
  for (const segment of segments) {
    const child = childrenBySegment(page, node).get(segment);
    if (!child) break;
    node = child;
  }
  return node;
}

/** How browsers and the XPath library word their errors, and what each means. */
const CAUSES: [RegExp, string][] = [
  [
    /^SyntaxError|^Error: (XPath parse|Unterminated|Unexpected|Unknown function)/,
    'it is not valid XPath 1.0. Check its brackets, quotes and function names.',
  ],
  [/^TypeError|^Error: Cannot convert/, 'it computes a value, and must select elements, texts or attributes.'],
  [/^NamespaceError|^Error: Cannot resolve/, 'it has a prefix that the document does not declare.'],
];

function evaluate(page: Page, xpath: string, context: PageNode): Node[] {
  try {
    if (!isAffordable(page, xpath, context)) throw new Error('it would visit too many nodes of this page.');
    return page.dom.evaluate(xpath, page.dom.domOf(context));
  } catch (error) {
    const cause = CAUSES.find(([worded]) => worded.test(String(error)))?.[1] ?? (error as Error).message;
    throw new InputError(`The XPath ${xpath} cannot be used: ${cause}`);
  }
}

function nodeAtPath(page: Page, path: string): PageNode | undefined {
  const segments = segmentsOf(path);
  const node = segments && followPath(page, segments);
  return node?.depth === segments?.length ? node : undefined;
}

/** The DOM nodes that an XPath selects. A JSON value is none. */
export function select(page: Page, xpath: string): Node[] {
  if (isJsonPath(xpath)) return [];
  const node = nodeAtPath(page, xpath);
  return node ? [page.dom.domOf(node)] : evaluate(page, xpath, page.root);
}

/**
 * What a selector selects, as nodes of the index. A full path is followed on the index, hops and all. A JSONPath selects
 * only in a JSON page.
 */
export function find(page: Page, xpath: string, context: PageNode = page.root): Target[] {
  if (isJsonPath(xpath)) return page.kind === 'json' ? findJson(page, xpath, context).map((node) => ({ node })) : [];
  const node = nodeAtPath(page, xpath);
  if (node) return [{ node }];
  if (xpath.includes(HOP) && segmentsOf(xpath)) return [];
  return evaluate(page, xpath, context).flatMap((found): Target[] => {
    const owner = (found as Attr).ownerElement;
    const node = page.dom.nodeOf(owner ?? found);
    return node ? [owner ? { node, attribute: found.nodeName } : { node }] : [];
  });
}

/** The one node that a label or a choice names. */
export function findOne(page: Page, xpath: string, attribute?: string): Target {
  const [target, ...others] = find(page, xpath);
  if (isJsonPath(xpath) && (!target || others.length))
    throw new InputError(
      `The JSONPath ${xpath} selects ${target ? others.length + 1 : 'no'} values, and must select one.`,
    );
  if (!target)
    throw new InputError(`The XPath ${xpath} selects no element or text in this page.${namespaceAdvice(page, xpath)}`);
  if (others.length)
    throw new InputError(`The XPath ${xpath} selects ${others.length + 1} nodes, and must select one.`);
  return attribute ? { node: target.node, attribute } : target;
}
