import { InputError } from '../../../common/errors.ts';
import { jsonOf } from '../../../page/json.ts';
import type { Page, PageNode, Target } from '../../../page/page.ts';
import type { Stage } from '../../labelling/index.ts';

/** Records which node on screen stands for which part of the document. */
export type Link = <Shown extends Node>(shown: Shown, target: Target) => Shown;

/** A parsed document, shown as a copy. Every label and path refers to the document, and never to the copy. */
export class CopyStage implements Stage {
  #page?: Page;
  #sources = new WeakMap<Node, Target>();
  #copies = new Map<PageNode, Map<string | undefined, Node>>();

  /** Starts on another document. Its copy is then made with the function returned. */
  show(page: Page): Link {
    this.#page = page;
    this.#sources = new WeakMap();
    this.#copies = new Map();
    return (shown, target) => {
      this.#sources.set(shown, target);
      this.#copies.set(target.node, (this.#copies.get(target.node) ?? new Map()).set(target.attribute, shown));
      return shown;
    };
  }

  async read(): Promise<Page> {
    if (!this.#page) throw new InputError('Open a file in the viewer first.');
    return this.#page;
  }

  sourceOf = (_: Page, shown: Node): Target | undefined => this.#sources.get(shown);

  shownAs(_: Page, { node, attribute }: Target): Node | undefined {
    const copies = this.#copies.get(node);
    return copies?.get(attribute) ?? copies?.get(undefined);
  }

  nameOf(shown: Element): string {
    const target = this.#sources.get(shown);
    if (target && this.#page?.kind === 'json') return jsonOf(target.node).key ?? 'item';
    return target?.attribute ? `@${target.attribute}` : (target?.node.tag ?? shown.localName);
  }

  /** A parsed document never changes. */
  onChange(): void {}
}
