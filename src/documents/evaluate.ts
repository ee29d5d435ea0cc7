import xpath from 'xpath';
import type { Page, PageDom } from '../engine/index.ts';

const XMLNS = 'xmlns:';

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
  let prefixes: Map<string, string> | undefined;
  function namespaces(prefix: string): string | undefined {
    prefixes ??= declaredPrefixes(page);
    return prefixes.get(prefix);
  }
  return (expression, node) => xpath.parse(expression).select({ node, namespaces, isHtml: page.kind === 'html' });
}
