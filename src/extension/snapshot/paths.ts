import { type Page, readTarget, type Target } from '../../engine/page/page.ts';
import { absolutePath, nodeAtPath as nodeAt } from '../../engine/page/path.ts';
import type { Picked } from '../protocol/draft.ts';

export { nodeAt };

/** Enough of what a path leads to, to tell whether it still leads there once the page has changed. */
export function seenAt(page: Page, path: string): string | undefined {
  const node = nodeAt(page, path);
  return node && `${node.tag} ${readTarget(page, { node }).slice(0, 80)}`;
}

export function pickedOf(page: Page, { node, attribute }: Target): Picked {
  const xpath = absolutePath(page, node);
  return { xpath, attribute, seen: seenAt(page, xpath) as string };
}
