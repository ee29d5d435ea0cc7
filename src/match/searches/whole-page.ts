import { perPage } from '../../page/derived.ts';
import type { PageNode } from '../../page/page.ts';
import { isElement, type Target, textLength, textOf } from '../../page/page.ts';
import { readTarget, shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { loneColumns } from '../cells.ts';
import { metadataOf, secondSourceOn, tiedKeys } from '../evidence/metadata.ts';
import { namesOf } from '../evidence/names.ts';
import { shortLeavesByWord, unitsOf } from '../evidence/texts.ts';
import type { MatchedExample, Query, Search } from '../query.ts';
import type { Entry } from './sieve.ts';
import { entryOf, SHORT, sieveFor } from './sieve.ts';

/** How many candidates get the full comparison. */
const SHORTLIST = 16;
/** How many more are taken for agreeing with a second source. */
const MOST_AGREEING = 10;

const textEntries = perPage((page): Entry[] =>
  unitsOf(page).map((node) => entryOf(page, { node }, textOf(page, node))),
);

const CONTROL = Trait.control | Trait.link;
const ADDRESSES = /^(href|src|data-src)$/;

/** Text for a text slot, that attribute for an attribute slot, and in XML both, since schemas differ on it. */
function entriesFor({ page, slot }: Query, { example }: MatchedExample): Entry[] {
  const { attribute, signature, value } = example;
  const entry = (target: Target): Entry => entryOf(page, target, readTarget(page, target));
  if (!attribute && !signature.length) {
    // With no text to go by, a control could be any of a page's icons and spacers.
    const mayBe = ({ traits }: PageNode): boolean => !(signature.traits & CONTROL) || Boolean(traits & CONTROL);
    return page.nodes
      .filter((node) => isElement(node) && textLength(node) <= SHORT && mayBe(node))
      .map((node) => entry({ node }));
  }
  const fits = (name: string): boolean =>
    page.cues.attributes
      ? !name.startsWith('xmlns')
      : name === attribute || (formatOf(value) === 'url' && ADDRESSES.test(name));
  const inAttributes =
    attribute || page.cues.attributes
      ? page.nodes.flatMap((node) =>
          node.attributes.filter(({ name }) => fits(name)).map(({ name }) => entry({ node, attribute: name })),
        )
      : [];
  if (attribute && !page.cues.attributes) return inAttributes;
  const lead = slot.part?.after;
  const parts = lead
    ? textEntries(page).filter(({ node, length }) => length < 5000 && textOf(page, node).includes(lead))
    : [];
  // A node that holds the part's mark is as good as one that holds the example's text.
  const marked = parts.map((found) => ({ ...found, length: signature.length, start: value.slice(0, SHORT) }));
  return inAttributes.length || marked.length ? [...marked, ...inAttributes, ...textEntries(page)] : textEntries(page);
}

/** The texts that say what the slot's second source does. */
export const secondSourceSearch: Search = (query) => {
  const { page, slot } = query;
  const values = tiedKeys(page, slot).flatMap((key) => metadataOf(page).get(key) ?? []);
  const hasDigits = values.some((value) => /\d/.test(value));
  const starts = values.map((value) => value.slice(0, SHORT / 4));
  // Comparing by meaning is dear, so it is kept for short texts with a digit, and for those that hold a value's start.
  const mayAgree = ({ node, length, digits }: Entry): boolean =>
    (hasDigits && digits > 0 && length <= 2 * SHORT) ||
    (length < 1000 && starts.some((start) => textOf(page, node).includes(start)));
  const agreeing = values.length
    ? textEntries(page).filter((entry) => mayAgree(entry) && secondSourceOn(page, slot, shownText(page, entry.node)))
    : [];
  return loneColumns(query, agreeing.slice(0, MOST_AGREEING));
};

/** Sifts every value in the page, for when the old neighbourhood is gone. */
export const wholePageSearch: Search = (query, matched) => {
  const scoreOf = sieveFor(query, matched.example);
  const best: { entry: Entry; score: number }[] = [];
  for (const entry of entriesFor(query, matched)) {
    const score = scoreOf(entry);
    if (best.length === SHORTLIST && score <= (best.at(-1)?.score ?? 0)) continue;
    best.splice(best.findLastIndex((kept) => kept.score >= score) + 1, 0, { entry, score });
    best.length = Math.min(best.length, SHORTLIST);
  }
  return loneColumns(
    query,
    best.map(({ entry }) => entry),
  );
};

wholePageSearch.indexes = [namesOf, shortLeavesByWord, unitsOf, textEntries];
