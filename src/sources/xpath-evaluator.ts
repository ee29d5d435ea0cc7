import type xpath from 'xpath';
import { cached } from '../common/memo.ts';
import type { Page, PageDom } from '../page/page.ts';
import { parseLinear, type Ranked } from './linear-xpath.ts';

const XMLNS = 'xmlns:';
const PRECEDING = 2;
const FOLLOWING = 4;

function compareRanks(this: Ranked, other: Node): number {
  return (other as Ranked).rank < this.rank ? PRECEDING : FOLLOWING;
}

/** xmldom orders two nodes by scanning their siblings, which makes sorting a long list quadratic. */
const rankNodes = cached((root: Node): void => {
  let rank = 0;
  const visit = (node: Node): void => {
    Object.assign(node, { rank: rank++, compareDocumentPosition: compareRanks });
    for (const attribute of (node as Element).attributes ?? []) visit(attribute);
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
  };
  visit(root);
});

const rootOf = (node: Node): Node => (node.parentNode ? rootOf(node.parentNode) : node);

/** Each prefix means what its first declaration in the document says, wherever that stands. */
function declaredPrefixes(page: Pick<Page, 'nodes'>): Map<string, string> {
  const prefixes = new Map<string, string>();
  for (const { attributes } of page.nodes.toReversed()) {
    for (const { name, value } of attributes) if (name.startsWith(XMLNS)) prefixes.set(name.slice(XMLNS.length), value);
  }
  return prefixes;
}

/** Evaluates a user's own XPath on an xmldom tree. */
export function evaluatorFor(page: Pick<Page, 'kind' | 'nodes'>): PageDom['evaluate'] {
  const parsed = new Map<string, xpath.XPathEvaluator>();
  let prefixes: Map<string, string> | undefined;
  function namespaces(prefix: string): string | undefined {
    prefixes ??= declaredPrefixes(page);
    return prefixes.get(prefix);
  }
  return (expression, node) => {
    const evaluator = parsed.get(expression) ?? parseLinear(expression);
    parsed.set(expression, evaluator);
    rankNodes(rootOf(node));
    return evaluator.select({ node, namespaces, isHtml: page.kind === 'html', allowAnyNamespaceForNoPrefix: false });
  };
}
