import type { Page, Target } from '../../src/page/page.ts';
import { isElement, rawOf, textLength } from '../../src/page/page.ts';
import { absolutePath } from '../../src/page/path.ts';
import type { Label } from '../../src/wrapper/index.ts';
import { squeeze } from '../corpus.ts';
import type { Expected } from './pairs.ts';

const LONGEST_VALUE = 2000;

/** The deepest element or link for each text, or else the text node. */
function placesOf(page: Page): Map<string, Target[]> {
  const places = new Map<string, Target[]>();
  const add = (target: Target): void => {
    const text = squeeze(rawOf(page, target));
    places.set(text, [...(places.get(text) ?? []), target]);
  };
  for (const node of page.nodes) {
    if (node.attributes.some(({ name }) => name === 'href')) add({ node, attribute: 'href' });
    const length = textLength(node);
    if (
      !length ||
      length > LONGEST_VALUE ||
      node.children.some((child) => isElement(child) && textLength(child) === length)
    )
      continue;
    if (isElement(node) || textLength(node.parent ?? node) !== length) add({ node });
  }
  return places;
}

/** The clicks that would label each of a page's fullest records. */
export function labelsByRecord(page: Page, expected: Expected): Label[][] {
  const places = placesOf(page);
  const records = expected.map((record) => {
    const found = Object.entries(record).flatMap(([slot, answer]) => {
      const targets = answer?.values?.flatMap((value) => places.get(squeeze(value)) ?? []) ?? [];
      return targets.length ? { slot, targets } : [];
    });
    const anchor = found.find(({ targets }) => targets.length === 1)?.targets[0]?.node.id;
    if (anchor === undefined) return [];
    const distance = ({ node }: Target): number => Math.abs(node.id - anchor);
    return found.map(({ slot, targets }) => {
      const related = (target: Target): number => {
        let depth = 0;
        for (let at = target.node.parent; at && !depth; at = at.parent)
          if (at.id <= anchor && anchor < at.end) depth = at.depth;
        return depth;
      };
      const [target] = targets.toSorted((a, b) => related(b) - related(a) || distance(a) - distance(b)) as [Target];
      return { slot, xpath: absolutePath(page, target.node), attribute: target.attribute };
    });
  });
  const most = Math.max(...records.map(({ length }) => length));
  return records.filter(({ length }) => length === most && most > 0);
}

/** Clicks on two of a page's fullest records, a third and two thirds of the way down. */
export function twoRecords(page: Page, expected: Expected): Label[] {
  const fullest = labelsByRecord(page, expected);
  const chosen = new Set([1, 2].map((third) => fullest[Math.floor((third * fullest.length) / 3)] ?? []));
  return [...chosen].flatMap((labels, record) => labels.map((label) => ({ ...label, record })));
}
