import { cached } from '../../common/memo.ts';
import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { leavesOf } from '../../page/leaves.ts';
import type { PageNode } from '../../page/page.ts';
import { isElement, textLength } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { hash } from '../../text/hash.ts';
import { stemsOf } from '../../text/words.ts';
import type { Example } from '../../wrapper/index.ts';
import type { Query } from '../query.ts';
import { namesOf, slotStems } from './names.ts';
import { leafWordsOf, shortLeavesByWord } from './texts.ts';

const LONGEST_CAPTION_LEAF = 30;
/** A value stands within so many texts after its caption. */
const CAPTION_REACH = 2;

/** The places among leaves of the texts that read as the example's caption, or as the slot's name. */
export const captionPlaces = cached((query: Query): number[] => {
  const {
    page,
    slot,
    examples: [
      {
        example: { signature },
      },
    ],
  } = query;
  const wanted = [slotStems(slot), signature.captionStrength >= SURE_CAPTION ? stemsOf(signature.caption ?? '') : []]
    .filter(({ length }) => length)
    .map((stems) => stems.map(hash));
  const { all } = leavesOf(page);
  return wanted.flatMap((words) =>
    (shortLeavesByWord(page).get(words[0] as number) ?? []).filter((place) => {
      const leaf = all[place] as PageNode;
      return (
        textLength(leaf) <= LONGEST_CAPTION_LEAF &&
        !(leaf.traits & (Trait.link | Trait.margin | Trait.control)) &&
        `${leafWordsOf(page, leaf)}` === `${words}`
      );
    }),
  );
});

export const followsOneOf = (places: number[], place: number): boolean =>
  places.some((each) => place >= each && place <= each + CAPTION_REACH);

/** Whether the page has an element that is named like the slot or its example, and is empty. */
export function hasEmptyNamesake({ page, slot }: Query, { signature, attribute }: Example): boolean {
  const { holders, words } = namesOf(page);
  const isEmpty = (node: PageNode): boolean =>
    !textLength(node) &&
    !node.children.some(isElement) &&
    !/^(meta|link|img|input|svg|use|path|i|script|iframe|source|button|br)$/.test(node.tag);
  const hasAll = (stems: string[]): boolean =>
    Boolean(
      holders
        .get(stems[0] as string)
        ?.some(
          (nodes) => stems.every((stem) => words[(nodes[0] as PageNode).id]?.includes(stem)) && nodes.some(isEmpty),
        ),
    );
  return !attribute && signature.length > 0 && [slotStems(slot), signature.ownNames].some(hasAll);
}
