import { select } from 'cheerio-select';
import { type AnyNode, Document, Element, type ParentNode, Text } from 'domhandler';
import * as DomUtils from 'domutils';
import { InputError } from '../common/errors.ts';
import { finish, mapInSteps, type Task } from '../common/task.ts';
import { perPage } from '../page/derived.ts';
import { isElement, type Page, type PageNode } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { quote } from '../text/phrases.ts';

/** For one selector on the whole page. A few siblings joined by `~` can ask for billions. */
const MOST_VISITS = 100_000_000;
const FREE_SCANS = 10;
const NODES_PER_STEP = 500;

/** The page in the shape that the CSS library reads. Shadow roots and frames stay closed, as they are to CSS. */
const mirrorOf = perPage((page) => {
  const mirrors = new Map<PageNode, ParentNode>([[page.root, new Document([])]]);
  const originals = new Map<AnyNode, PageNode>();
  function append(parent: ParentNode, child: AnyNode): void {
    const prev = parent.children.at(-1) ?? null;
    if (prev) prev.next = child;
    parent.children.push(Object.assign(child, { parent, prev }) as Element);
  }
  function add(node: PageNode): void {
    const parent = node.parent && mirrors.get(node.parent);
    if (!parent) return;
    // The index leaves out blank text, which a caption such as `<b>In</b> <b>stock</b>` needs.
    const gapStart = node.parent?.children[node.index - 1]?.rawEnd ?? node.rawStart;
    const text = page.raw.slice(gapStart, node.tag === '#text' ? node.rawEnd : node.rawStart);
    if (text) append(parent, new Text(text));
    if (!isElement(node)) return;
    const element = new Element(node.tag, Object.fromEntries(node.attributes.map(({ name, value }) => [name, value])));
    append(parent, element);
    mirrors.set(node, element);
    originals.set(element, node);
  }
  return { mirrors, originals, building: mapInSteps(page.nodes, NODES_PER_STEP, add) };
});

/** Does in steps what the first `matchCss` on a page would otherwise do at once. */
export const prepareCss = (page: Page): Task<unknown> => mirrorOf(page).building;

/** The library's own way through a tree, which gives up once a node has had its share of the visits. */
function countingAdapter(page: Page, from: PageNode): typeof DomUtils {
  const size = ({ id, end }: PageNode): number => end - id;
  let visitsLeft = (MOST_VISITS * size(from)) / page.nodes.length + FREE_SCANS * size(from.parent ?? from);
  const isTag: typeof DomUtils.isTag = (node): node is Element => {
    if (visitsLeft-- < 0) throw new Error('it visits too many nodes of this page.');
    return DomUtils.isTag(node);
  };
  return { ...DomUtils, isTag };
}

/** The elements under a node that a selector matches, as jQuery's `find` gives them: `:contains`, `:eq` and `:visible` work. */
export function matchCss(page: Page, selector: string, from: PageNode = page.root): PageNode[] {
  const { mirrors, originals, building } = mirrorOf(page);
  finish(building);
  const context = mirrors.get(from);
  if (!context) return [];
  const within = /^\s*[+~]/.test(selector) ? [context] : context.children;
  try {
    const root = mirrors.get(page.root) as Document;
    const hidden = (element: Element): boolean => Boolean((originals.get(element)?.traits ?? 0) & Trait.hidden);
    const pseudos = { hidden, visible: (element: Element): boolean => !hidden(element) };
    const adapter = countingAdapter(page, from);
    const options = { context: [context], root, xmlMode: page.kind === 'xml', adapter, pseudos };
    return select(selector, within, options).flatMap((element) => originals.get(element) ?? []);
  } catch (error) {
    throw new InputError(`The CSS selector ${quote(selector)} cannot be used: ${(error as Error).message}`);
  }
}
