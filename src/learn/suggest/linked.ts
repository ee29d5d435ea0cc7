import { isItem, isScalar, jsonPathOf, lineTo, memberOf, topOf } from '../../page/json.ts';
import { type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { LINKED } from '../../sources/embedded.ts';

/** A value of the thing that a page's JSON-LD is about. */
export interface LinkedValue {
  /** Its last two keys, as `metadataOf` writes them. */
  key: string;
  path: string;
  text: string;
}

const MOST_NODES = 2000;
/** The keys under which a thing's own values may lie deep. Under others they are those of its parts. */
const OWN_PARTS = /^(?:offers|recipeInstructions|jobLocation|baseSalary)$/;

/** The texts of an object's member: one, or those of an array. */
function textsUnder(data: Page, thing: PageNode, key: string): string[] {
  const member = memberOf(data, thing, key);
  return member ? (isScalar(member) ? [member] : member.children).map((node) => textOf(data, node)) : [];
}

/** The values of the one thing of a type in a page's JSON, `data`. Several things with different names are a list. */
export function linkedValuesOf(data: Page, type: RegExp): LinkedValue[] {
  const things = (memberOf(data, topOf(data), LINKED)?.children ?? [])
    .flatMap((thing) => [thing, memberOf(data, thing, 'mainEntity') ?? []].flat())
    .filter((thing) => textsUnder(data, thing, '@type').some((each) => type.test(each)));
  const [thing] = things;
  if (!thing || new Set(things.flatMap((each) => textsUnder(data, each, 'name'))).size > 1) return [];
  return data.nodes.slice(thing.id + 1, Math.min(thing.end, thing.id + MOST_NODES)).flatMap((node) => {
    if (node.tag === '#text' || !isScalar(node) || !textLength(node)) return [];
    const keys = lineTo(node, thing).flatMap((each) => (isItem(each) ? [] : each.tag.slice(1)));
    if (keys.length > 2 && !OWN_PARTS.test(keys[0] as string)) return [];
    return { key: `ld:${keys.slice(-2).join('.')}`, path: jsonPathOf(data, node), text: textOf(data, node) };
  });
}
