import { xpathLiteral } from '../wrapper/index.ts';
import type { Page } from './page.ts';

/** Quoted text, or a name that is no attribute's, axis's, function's or prefix's. */
const NAME = /'[^']*'|"[^"]*"|(?<![\w@.-]|[^:]:)[A-Za-z_][\w.-]*(?![\w.-]|\s*[:(])/g;

/** A sentence for an XPath that finds nothing because its names are in a default namespace, as in Atom. Else empty. */
export function namespaceAdvice(page: Page, xpath: string): string {
  const hidden = new Set(page.nodes.flatMap(({ tag, foreign }) => (foreign ? tag : [])));
  const written = xpath.replace(NAME, (name) => (hidden.has(name) ? `*[name()=${xpathLiteral(name)}]` : name));
  return written === xpath ? '' : ` A plain name does not match an element in a namespace. Write ${written}`;
}
