import { SURE_CAPTION } from '../../../page/captions.ts';
import { leafAfter, leafBefore, nestOf, outermost } from '../../../page/leaves.ts';
import { isElement, isElementTag, type PageNode, textOf } from '../../../page/page.ts';
import { cardKeyOf } from '../../../page/row-keys.ts';
import { Trait } from '../../../page/traits.ts';
import { formatOf } from '../../../text/formats.ts';
import { areInCard } from '../../evidence/items.ts';
import { hadText } from '../../evidence/sketch.ts';
import { hashOfText } from '../../evidence/texts.ts';
import { failedRules, lastingRules } from '../../rules.ts';
import { type Comparison, type Doubt, gained } from '../inquiry.ts';
import { likeness } from '../signals/captions.ts';
import { fellows } from '../signals/joint.ts';
import { hasOldLook, steadyKey } from '../signals/names.ts';
import { isFoundByName } from '../signals/selector.ts';

const hasNewText = ({ option, example }: Comparison): boolean => option.text !== example.value;

/** A whole section may be hidden until it is opened. A value that is hidden by itself is a stand-in. */
const hidden: Doubt = (it) => {
  const isInHiddenSection =
    (outermost(it.option.node).parent?.traits ?? 0) & Trait.hidden && formatOf(it.option.text) !== 'price';
  return (
    it.sameTemplate > 0.5 &&
    gained(it, Trait.hidden) &&
    !isInHiddenSection &&
    hasNewText(it) &&
    'is not shown on the page'
  );
};

const inMargin: Doubt = (it) =>
  Boolean(it.option.strict) && gained(it, Trait.margin) && hasNewText(it) && 'is in a menu, sidebar or footer';

export const isNowOneOfMany = ({ was, now }: Comparison): boolean =>
  was.lookCount <= 2 && was.itemCount === 1 && now.lookCount > 2 && now.captionStrength < SURE_CAPTION;

/** The price of a related product, or of the first in a listing. */
const inCard: Doubt = (it) => {
  const { option, inquiry } = it;
  const isSuspect = isNowOneOfMany(it) && (option.strict?.alone === false || formatOf(option.text) === 'price');
  return isSuspect && areInCard(inquiry.page, [option.node]) && 'belongs to one item of a list, and stood alone before';
};

/** The rate of another currency. A label in the first row may mean that row or whichever is first, so it is asked about. */
const inAnotherRow: Doubt = (it) => {
  const { was, now, sketch, option } = it;
  const { page } = it.inquiry;
  const key = steadyKey(it) && now.key ? cardKeyOf(page, option.node) : undefined;
  if (!key) return false;
  if (now.key === was.key) return was.keyRank === 0 && now.keyRank > 0 && 'is no longer in the first row';
  const isStillThere = key.all.some((node) => hashOfText(textOf(page, node)) === was.key);
  const wasThere = was.keyRank > 0 && sketch !== undefined && hadText(sketch, now.key);
  return (isStillThere || wasThere) && `belongs to “${textOf(page, key.node)}”, and the example did not`;
};

/** When a value is removed, the one after it slides into its place. */
const slidUp: Doubt = (it) => {
  const { was, now, option, sameTemplate } = it;
  const isFollower = hasNewText(it) && was.after !== now.after && hashOfText(option.text) === was.after;
  return sameTemplate > 0.5 && !isFoundByName(option) && isFollower && 'is what used to come after the value';
};

/** When a text is put in beside a bare value, it may stand in the value's old place. */
const crowded: Doubt = (it) => {
  const {
    was,
    option,
    sketch,
    inquiry: { page, slot },
  } = it;
  if (option.attribute || isFoundByName(option) || likeness(it) || !hasNewText(it)) return false;
  const rules = lastingRules(slot.rules);
  const isBetter = (leaf: PageNode | undefined): boolean => {
    const nest = leaf ? nestOf(leaf) : [];
    const [node] = nest;
    if (!node || nest.findLast(isElement)?.tag !== was.tags.findLast(isElementTag)) return false;
    const text = textOf(page, node);
    return !failedRules(rules, { node, text }).length && !(sketch && hadText(sketch, hashOfText(text)));
  };
  const isBeside = (distance: number): boolean =>
    isBetter(leafAfter(page, option.node, distance)) || isBetter(leafBefore(page, option.node, distance));
  return (
    failedRules(rules, option).length > 0 && [1, 2, 3].some(isBeside) && 'breaks a rule that a new text beside it keeps'
  );
};

/** When a text is put in beside a value and both are wrapped, the wrapper has the value's old neighbours. */
const joined: Doubt = ({ was, now, option, sameTemplate }) =>
  sameTemplate > 0 &&
  !option.strict &&
  !option.attribute &&
  !was.blocks &&
  now.blocks > 1 &&
  'holds several blocks of text, and the example held one';

/** In a row of bare facts that has grown or shrunk, a slot whose neighbour has moved may have moved too. */
const slidAlong: Doubt = (it) => {
  const { was, now, option } = it;
  if (!option.strict || isFoundByName(option) || likeness(it) || !hasNewText(it)) return false;
  const hasMoved = fellows(it).some(([{ place, confidence }, { signature }]) => {
    const gap = signature.place - was.place;
    const isBeside =
      Math.abs(gap) === 1 && signature.itemCount === was.itemCount && signature.itemRank - was.itemRank === gap;
    return isBeside && confidence > 0.3 && place - now.place !== gap;
  });
  return was.itemCount !== now.itemCount && hasMoved && 'is known only by its place in a list that has changed';
};

/** Of two or three bare texts told apart only by their order, one has gone. Links, such as tags, are of one kind. */
const lostFellow: Doubt = (it) => {
  const { was, now, option } = it;
  const isCounted = option.strict && !isFoundByName(option) && !likeness(it) && !(was.traits & Trait.link);
  const hasShrunk =
    was.look === now.look && was.lookCount <= 3 && now.lookCount < was.lookCount && was.after !== now.after;
  return (
    Boolean(isCounted) &&
    hasShrunk &&
    hasNewText(it) &&
    !formatOf(it.example.value) &&
    'is known only by its place among texts of which one has gone'
  );
};

/** A comment's date, when the article has none. */
const anotherPart: Doubt = (it) =>
  it.sameTemplate === 1 &&
  !it.option.strict &&
  hasOldLook(it) &&
  !likeness(it) &&
  hasNewText(it) &&
  'is in a part of the page that held something else before';

export const placeDoubts: Doubt[] = [
  hidden,
  inMargin,
  inCard,
  inAnotherRow,
  slidUp,
  crowded,
  joined,
  slidAlong,
  lostFellow,
  anotherPart,
];
