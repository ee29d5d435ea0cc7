import { defaultTreeAdapter as adapter, type html, type DefaultTreeAdapterTypes as Parsed } from 'parse5';
import { HTML_CUES, type Page } from '../page/page.ts';
import { htmlTree } from '../sources/html.ts';
import { traitsOfStyle } from '../sources/live.ts';
import { pageOf } from '../sources/parsed-tree.ts';
import type { DocumentCopy } from './in-page.ts';

/** The page of a document that was copied out of a browser, with the tree and the styles that it had there. */
export function pageOfCopy({ nodes, styles, url, loadedFrom }: DocumentCopy): Page {
  const document = adapter.createDocument();
  const built: Parsed.Node[] = [document];
  const traits = new Map<Parsed.Node, number>();
  const traitsByStyle = styles.map(traitsOfStyle);
  for (const { parent, tag, text = '', namespace, attributes = [], style } of nodes) {
    const holder = built[parent] as Parsed.Element;
    if (tag === '#shadow-root' || tag === '#document') {
      const shadowRoot = tag === '#document' ? adapter.createDocument() : adapter.createDocumentFragment();
      built.push(Object.assign(holder, { shadowRoot }).shadowRoot);
      continue;
    }
    const node =
      tag === '#text' ? adapter.createTextNode(text) : adapter.createElement(tag, namespace as html.NS, attributes);
    adapter.appendChild(holder, node);
    built.push(node);
    if (style !== undefined) traits.set(node, traitsByStyle[style] as number);
  }
  const page = pageOf(
    document,
    {
      ...htmlTree,
      cues: { ...HTML_CUES, computedStyles: true },
      tag: (node) => (node.nodeName === '#document' ? '#document' : htmlTree.tag(node)),
      styles: (node) => traits.get(node) ?? 0,
    },
    'html',
    url,
  );
  return { ...page, loadedFrom };
}
