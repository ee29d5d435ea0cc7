import { mapInSteps, type Task } from '../../common/task.ts';
import { metadataOf } from '../../match/evidence/metadata.ts';
import { namesOf } from '../../match/evidence/names.ts';
import { leafBefore, nestOf, outermost } from '../../page/leaves.ts';
import { type Page, type PageNode, rawOf, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { CODE_CAPTION, MAKER_CODE_CAPTION } from '../../text/lexicon/fields.ts';
import { fold } from '../../text/words.ts';
import type { Place } from '../occurrences.ts';
import { distanceFromHeadline, keysLike, leavesNearHeadline } from './headline.ts';
import { SKU } from './kinds.ts';
import { best, weighed } from './suggestion.ts';

/** Letters and digits with a digit among them, at the end of a text. */
const LAST_CODE = /(?<![A-Za-z\d])(?=[A-Za-z_./-]*\d)[A-Za-z\d][\w./-]{2,}(?<=\w)(?=[^\p{L}\p{N}]*$)/u;
const LONGEST_LINE = 70;
const LEAVES_PER_STEP = 200;

/** What counts for and against a code being the item's own. */
const WEIGHTS = { captioned: 4, makers: 2.2, colon: 1, declared: 3, named: 3, inAddress: 1.5, hidden: -1, aside: -2 };
/** Of its distance from the headline, which only breaks ties. */
const PER_DOUBLING = 0.1;
const LEAST_SCORE = 1.5;

/** The code that a text ends with, and its score. `declared` holds the codes in the page's data. */
function codeAt(page: Page, leaf: PageNode, declared: string[]): (Place & { score: number }) | undefined {
  const node = outermost(leaf);
  const text = textLength(leaf) <= LONGEST_LINE ? textOf(page, leaf) : '';
  // In "Art.1049", the caption touches the code.
  const code = declared.includes(text) ? text : LAST_CODE.exec(text.replace(/^(\p{L}+\.)(?=\d)/u, '$1 '))?.[0];
  if (!code || /^(?:date|price)$/.test(formatOf(text) ?? '') || leaf.traits & Trait.mainHeading) return undefined;
  const lead = text.slice(0, text.lastIndexOf(code));
  const before = leafBefore(page, leaf);
  const written = /\p{L}/u.test(lead) ? lead : before && textLength(before) <= LONGEST_LINE ? textOf(page, before) : '';
  const caption = written.replace(/[\s:：.#°º-]+$/, '') || written;
  const isMakers = MAKER_CODE_CAPTION.test(caption);
  const signs = {
    captioned: !isMakers && (CODE_CAPTION.test(caption) || CODE_CAPTION.test(written.trim())),
    makers: isMakers,
    colon: /[:：]\s*$/.test(written) && !isMakers,
    declared: declared.some((value) => fold(value) === fold(code)),
    named: nestOf(node).some(({ id }) => namesOf(page).words[id]?.includes('sku')),
    inAddress: code.length > 4 && Boolean(page.url?.toLowerCase().includes(code.toLowerCase())),
    hidden: Boolean(leaf.traits & Trait.hidden),
    aside: Boolean(leaf.traits & (Trait.margin | Trait.link | Trait.control)),
  };
  const score = weighed(WEIGHTS, signs);
  const from = rawOf(page, { node }).lastIndexOf(code);
  return {
    node,
    ...(code !== text && from >= 0 && { range: [from, from + code.length] }),
    score: score - PER_DOUBLING * distanceFromHeadline(page, node),
  };
}

/** The shop's code for what the page is about, where a reader sees it. */
export function* findCode(page: Page): Task<Place | undefined> {
  const declared = keysLike(page, SKU.key).flatMap((key) => metadataOf(page).get(key) ?? []);
  const codes = yield* mapInSteps(
    leavesNearHeadline(page),
    LEAVES_PER_STEP,
    (leaf) => codeAt(page, leaf, declared) ?? [],
  );
  return best(codes.flat(), ({ score }) => score, LEAST_SCORE);
}
