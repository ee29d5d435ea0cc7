import { spread } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import { type CssMatcher, hasValue, selectAny } from '../../import/select.ts';
import { firstAfter } from '../../page/lookups.ts';
import { contains, isElement, type Page, type PageNode, type Target } from '../../page/page.ts';
import { walk } from '../../selectors/locate.ts';
import { type Locator, locatorOf } from '../../wrapper/index.ts';
import type { Dialect } from './dialect.ts';
import { plainRoutes } from './plain-routes.ts';

const SAMPLES = 8;

export const areNested = (a: PageNode, b: PageNode): boolean => contains(a, b) || contains(b, a);

/** Tries selectors on a page as the user's code will run them: from the page, or from each record. */
export class Trial {
  readonly #page: Page;
  readonly #css: CssMatcher | undefined;
  readonly starts: PageNode[];

  constructor(page: Page, css: CssMatcher | undefined, record?: string) {
    this.#page = page;
    this.#css = css;
    this.starts = record ? selectAny(page, record, page.root, css).map(({ node }) => node) : [page.root];
  }

  /** The place of the start that a node is in, or else follows, as in a record that runs over siblings. */
  startOf(node: PageNode): number {
    return firstAfter(this.starts, node.id) - 1;
  }

  /** What a selector finds from each start, with or without a value. */
  nodes(selector: string): Target[][] {
    return this.starts.map((start) => selectAny(this.#page, selector, start, this.#css));
  }

  /** Plain CSS cannot name an `attribute`, so the user's code reads it. */
  values(selector: string, attribute?: string): Target[][] {
    return this.nodes(selector).map((found) =>
      found.map((target) => (attribute ? { ...target, attribute } : target)).filter(hasValue),
    );
  }

  /** The first of the engine's locators, or else of plainer ways to the targets, that `fits` when written in the dialect. */
  write(dialect: Dialect, locators: Locator[], targets: Target[], fits: (selector: string) => boolean): string | null {
    const tried = new Set<string>();
    for (const locator of this.#proposals(locators, targets)) {
      try {
        const selector = dialect.print(locator).find((each) => !tried.has(each) && tried.add(each) && fits(each));
        if (selector) return selector;
      } catch (error) {
        // It would cost too much on this page.
        if (!(error instanceof InputError)) throw error;
      }
    }
    return null;
  }

  *#proposals(locators: Locator[], targets: Target[]): Generator<Locator> {
    const page = this.#page;
    yield* locators;
    const nodes = spread(targets, SAMPLES).map(({ node }) => node);
    const topOf = (node: PageNode): PageNode => this.starts[this.startOf(node)] ?? page.root;
    for (const node of nodes.slice(0, 2)) {
      for (const steps of plainRoutes(page, topOf(node), [node, ...nodes])) {
        // Walking the steps is much quicker than running a selector, and turns most of them away.
        if (nodes.every((each) => walk(page, steps, topOf(each)).some((found) => areNested(found, each))))
          yield locatorOf(steps, topOf(node).parent ? 'record' : 'page', targets[0]?.attribute);
      }
    }
    // CSS cannot select a text, and its element may have no other.
    const elements = targets.map(({ node }) => ({ node: isElement(node) ? node : (node.parent as PageNode) }));
    if (targets.some(({ node }) => !isElement(node))) yield* this.#proposals([], elements);
  }
}
