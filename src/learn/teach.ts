import { mapInSteps, type Task } from '../common/task.ts';
import { namesOf } from '../match/evidence/names.ts';
import { sketchOf } from '../match/evidence/sketch.ts';
import type { Option } from '../match/ranking/inquiry.ts';
import { signatureFor } from '../match/ranking/rank.ts';
import { isSameRejection, rejectionOf } from '../match/ranking/rejections.ts';
import { suggestRules, widenRules } from '../match/rules.ts';
import { leavesOf, outermost } from '../page/leaves.ts';
import { lookups } from '../page/lookups.ts';
import type { Page } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import { looksOf, surroundingsOf } from '../page/shapes.ts';
import { withoutCredentials } from '../text/credentials.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { shapeOf } from '../text/words.ts';
import { allSlots, type Example, KEPT, type Locator, type Rule, type Slot, type Wrapper } from '../wrapper/index.ts';

/** Builds what teaching reads of the whole page, each index in a step of its own. */
export const studyPage = (page: Page): Task<unknown> =>
  mapInSteps([lookups, leavesOf, namesOf, looksOf, sketchOf], 1, (index) => index(page));

/** What a form field holds is the user's, and so are a URL's credentials. Neither goes into a wrapper. */
function shareableText({ node, attribute, text }: Option): string {
  return attribute === 'value' && node.tag === 'input' ? '' : withoutCredentials(text);
}

function exampleOf(page: Page, slot: Slot, option: Option): Example {
  return {
    value: shareableText(option).slice(0, KEPT.exampleLength),
    ...(option.attribute && { attribute: option.attribute }),
    path: absolutePath(page, option.node),
    page: sketchOf(page).id,
    surroundings: surroundingsOf(page, outermost(option.node)),
    // Through JSON, so that a wrapper equals its file and shares nothing with the page's caches.
    signature: JSON.parse(JSON.stringify(signatureFor(page, slot, option))),
  };
}

function firstRules(option: Option): Rule[] {
  const text = shareableText(option);
  // Rules made from a text with its secrets cut out would not fit the real one.
  return text === option.text ? suggestRules({ text, node: option.node }) : [];
}

/** Between slots that read "Print ISBN: …" and "Ebook ISBN: …", the prefix is all that tells the values apart. */
export function withTellingPrefixPinned(slot: Slot, slots: Slot[]): Slot {
  const split = ({ examples: [example] }: Slot): [string | undefined, string] => {
    const caption = example?.signature.captionInside ? inlineCaption(example.value) : undefined;
    return [caption, shapeOf(example?.value.slice(caption?.length) ?? '')];
  };
  const [caption, shape] = split(slot);
  const isTelling =
    caption && slots.map(split).some(([theirs, theirShape]) => theirs && theirs !== caption && theirShape === shape);
  const pin = (rule: Rule): Rule =>
    rule.kind === 'prefix' && rule.text === caption ? { pinned: true, ...rule } : rule;
  return isTelling ? { ...slot, rules: slot.rules.map(pin) } : slot;
}

/** Makes room by forgetting the oldest example of a layout that has another, so that every layout keeps one. */
function bounded(examples: Example[]): Example[] {
  if (examples.length <= KEPT.examples) return examples;
  const layoutOf = ({ signature }: Example): string => `${signature.look} ${signature.trail}`;
  const spare = examples.findLastIndex(
    (example, at) => examples.findIndex((other) => layoutOf(other) === layoutOf(example)) < at,
  );
  return examples.toSpliced(spare < 0 ? -1 : spare, 1);
}

/** The slot, having learnt that these options are its values. The first becomes an example, and all widen its rules. */
export function withExample(page: Page, slot: Slot, [option, ...others]: [Option, ...Option[]]): Slot {
  const example = exampleOf(page, slot, option);
  const known = slot.examples.filter(({ page: id, path }) => id !== example.page || path !== example.path);
  const rules = slot.examples.length ? slot.rules : firstRules(option);
  const own = slot.rejected && rejectionOf(page, option);
  return {
    ...slot,
    rules: [option, ...others].reduce(
      (widened, each) => widenRules(widened, { ...each, text: shareableText(each) }),
      rules,
    ),
    examples: bounded([example, ...known]),
    ...(own && { rejected: slot.rejected?.filter((rejection) => !isSameRejection(rejection, own)) }),
  };
}

export function withLocator<Own extends Locator>(locators: Own[], locator: Own): Own[] {
  const others = locators.filter(({ xpath, attribute }) => xpath !== locator.xpath || attribute !== locator.attribute);
  return [locator, ...others].slice(0, KEPT.locators);
}

/** The wrapper with this page's sketch, and without those that no example refers to any more. */
export function withSketch(wrapper: Wrapper, page: Page): Wrapper {
  const used = new Set(allSlots(wrapper).flatMap(({ examples }) => examples.map((example) => example.page)));
  const sketch = sketchOf(page);
  const others = wrapper.sketches?.filter(({ id }) => id !== sketch.id) ?? [];
  return { ...wrapper, sketches: [sketch, ...others].filter(({ id }) => used.has(id)) };
}
