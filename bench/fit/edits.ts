import { defaultTreeAdapter as adapter, type DefaultTreeAdapterTypes, html, serialize } from 'parse5';
import { itemOf } from '../../src/match/evidence/items.ts';
import { unitsOf } from '../../src/match/evidence/texts.ts';
import { LIKELY_CAPTION } from '../../src/page/caption-strength.ts';
import { captionOf } from '../../src/page/captions.ts';
import { nestOf } from '../../src/page/leaves.ts';
import { ancestorsOf, isElement, type Page, type PageNode, rawOf, textLength } from '../../src/page/page.ts';
import { type Answer, squeeze } from '../corpus.ts';

type Element = DefaultTreeAdapterTypes.Element;
type Answers = Record<string, Answer>;

/**
 * Changes that sites make and the corpus lacks, applied to its pages so that the weights learn them too.
 * An edit changes the page's parse tree, and returns the right answers for the result.
 */
export type Edit = (page: Page, answers: Answers, turn: number) => Answers | undefined;

export function showings(page: Page, answer: Answer | undefined): PageNode[] {
  const values = new Set(answer?.values?.map(squeeze));
  return unitsOf(page).filter((node) => textLength(node) < 3000 && values.has(squeeze(rawOf(page, { node }))));
}

function rename(node: PageNode): void {
  const element = node.source as Element;
  if (isElement(node)) element.attrs = element.attrs.filter(({ name }) => !/^(class|id|itemprop)$/.test(name));
}

function wrap(node: PageNode): void {
  const source = node.source as Element;
  if (!source.parentNode || /^(t[dhr]|tbody|thead|li|d[dt]|title|html|head|body)$/.test(node.tag)) return;
  const wrapper = adapter.createElement(/^(div|ul|table|h\d|p)$/.test(node.tag) ? 'div' : 'span', html.NS.HTML, []);
  adapter.insertBefore(source.parentNode, wrapper, source);
  adapter.detachNode(source);
  adapter.appendChild(wrapper, source);
}

/** Every name goes and containers are wrapped, so only the wording and the order are left. */
const restyled: Edit = (page, answers) => {
  for (const node of page.nodes) {
    rename(node);
    if (node.tag === 'div' && node.id % 3 === 0) wrap(node);
  }
  return answers;
};

/** The values' own elements are renamed and moved a level down, and the rest of the template stays. */
const touched: Edit = (page, answers, turn) => {
  for (const node of Object.values(answers).flatMap((answer) => showings(page, answer))) {
    for (const own of [...nestOf(node), ...ancestorsOf(node).slice(0, turn % 3)]) rename(own);
    if (turn % 2) wrap(node);
  }
  return answers;
};

/** One slot's value is cut out wherever it shows, with its caption, or with its list and all that follows that. */
const cutOut: Edit = (page, answers, turn) => {
  const slots = Object.keys(answers);
  const slot = slots[turn % slots.length] as string;
  const nodes = showings(page, answers[slot]);
  for (const node of nodes) {
    const caption = captionOf(page, node);
    const list =
      (itemOf(page, node)?.run.length ?? 0) > 3
        ? ancestorsOf(node).find((above) => textLength(above) > 3 * textLength(node))
        : undefined;
    const lists = list?.parent?.children.slice(list.index) ?? [];
    for (const cut of [node, ...lists, ...(caption && caption.strength >= LIKELY_CAPTION ? [caption.node] : [])]) {
      adapter.detachNode(cut.source as Element);
    }
  }
  return nodes.length ? { [slot]: null } : undefined;
};

export const EDITS: Record<string, Record<string, Edit>> = {
  templates: { restyled, touched },
  removals: { restyled },
  emails: { restyled },
  redesigns: { cutOut },
};

export const sourceOf = (page: Page): string => serialize(page.root.source as Element, { scriptingEnabled: false });
