import { groupBy } from '../../../common/collections.ts';
import { InputError } from '../../../common/errors.ts';
import { namespaceAdvice } from '../../../page/namespaces.ts';
import { type Page, type PageNode, rawOf } from '../../../page/page.ts';
import { readTarget } from '../../../page/shown-text.ts';
import { cutPart } from '../../../values/part.ts';
import type { Locator } from '../../../wrapper/index.ts';
import { isJsonPath, type Part, type Slot, stepsOf } from '../../../wrapper/index.ts';
import { nodeAt } from '../frames/paths.ts';
import type { Outcome } from './click.ts';
import { type Click, type Picked, type Scope, type Settings, settingsOf, slotOf, withSettings } from './draft.ts';
import { type Evaluation, locatorHere, matchesOf, pickedOf, placeOf, valuesOf } from './evaluation.ts';
import { placed } from './placing.ts';

// Edits that change what a slot means. The slot is learnt again from one label, and keeps what the user gave it.

/** Where a slot's marks cut a value out of a label's text, if they do. */
function rangeIn(page: Page, { xpath, attribute }: Picked, part: Part): Picked['range'] {
  const target = { node: nodeAt(page, xpath) as PageNode, attribute };
  const value = cutPart(readTarget(page, target), part);
  if (!value) return undefined;
  const raw = rawOf(page, target);
  const words = value.split(' ');
  const start = raw.indexOf(words[0] as string, Math.max(raw.indexOf(part.after ?? ''), 0) + (part.after?.length ?? 0));
  // The raw text may have other spaces between the words.
  const end = words.reduce((from, word) => raw.indexOf(word, from) + word.length, start);
  return start < 0 ? undefined : [start, end];
}

/** What the user set on a slot, now or before it was saved. */
function settingsToKeep({ draft }: Evaluation, { name, optional, nonValues, clean, rules }: Slot): Settings {
  const own = settingsOf(draft, name);
  const pinned = groupBy(
    rules.filter(({ pinned }) => pinned),
    ({ kind }) => kind,
  );
  return {
    ...own,
    optional,
    nonValues,
    clean: clean ?? own.clean,
    rules: { ...Object.fromEntries(pinned), ...own.rules },
  };
}

/** Puts one label in place of the slot's others on this page. */
function relabel(evaluation: Evaluation, slot: Slot, change: Partial<Click>, settings: Settings): Outcome {
  const { page, draft } = evaluation;
  const { name, many, scope, part } = slot;
  const place = placeOf(evaluation, name);
  const at = draft.labels.findIndex((label) => label.slot === name);
  const known = draft.labels[at] ?? (place && pickedOf(page, place));
  if (!known && !change.xpath) throw new InputError(`“${name}” is not on this page. Label it here first.`);

  const whole = { many, scope, ...known, slot: name, ...change } as Click;
  const label = { ...whole, range: part && rangeIn(page, whole, part) };
  const others = draft.labels.filter((other) => other.slot !== name);
  const isInRecord = draft.repeats && !label.scope;
  const labels = others.toSpliced(
    at < 0 ? Infinity : at,
    0,
    isInRecord ? placed(evaluation, others, label, true) : label,
  );
  const kept = { ...settingsToKeep(evaluation, slot), part: label.range && part, ...settings };
  return {
    draft: withSettings({ ...draft, labels }, name, kept),
    notice: part && !label.range ? `The marks of “${name}” are not in that text, so it takes all of it.` : undefined,
  };
}

/** The saved slot's selectors that find nothing here, and so are for other layouts. */
function otherLayouts(evaluation: Evaluation, slot: Slot): number {
  const { locators = [] } = slotOf({ wrapper: evaluation.draft.base }, slot.name) ?? {};
  return locators.filter(({ xpath }) => !matchesOf(evaluation, slot, xpath).length).length;
}

/** A selector that was made for the slot's old meaning would give a wrong value for its new one. */
function tellingOfLayouts(evaluation: Evaluation, slot: Slot, outcome: Outcome): Outcome {
  const hasOthers = slot.locators.length > 1 && otherLayouts(evaluation, slot) > 0;
  const notice = `“${slot.name}” now reads something else, so it will need a repair on the site’s other layouts.`;
  return hasOthers ? { ...outcome, notice } : outcome;
}

/** Makes a slot take another text node or attribute. */
export function setSource(evaluation: Evaluation, slot: Slot, picked: Picked): Outcome {
  const settings = { isAfresh: true, xpath: undefined, clean: null };
  return tellingOfLayouts(evaluation, slot, relabel(evaluation, slot, { attribute: undefined, ...picked }, settings));
}

const isGenerated = (locator: Locator): boolean => Boolean(stepsOf(locator)) || isJsonPath(locator.xpath);

export function setMany(evaluation: Evaluation, slot: Slot, many: boolean): Outcome {
  const locator = locatorHere(evaluation, slot);
  const settings = { many, xpath: isGenerated(locator) ? undefined : locator.xpath };
  return tellingOfLayouts(evaluation, slot, relabel(evaluation, slot, { many: many || undefined }, settings));
}

/** A selector starts at the page or at a record, so one that the user wrote does not hold in the other scope. */
export function setScope(evaluation: Evaluation, slot: Slot, scope: Scope): Outcome {
  const change = { scope: scope === 'record' ? undefined : scope, record: undefined };
  const outcome = tellingOfLayouts(evaluation, slot, relabel(evaluation, slot, change, { scope, xpath: undefined }));
  const notice = `Your XPath for “${slot.name}” starts at ${slot.scope ? 'the page' : 'a record'}, so it has a new one.`;
  return isGenerated(locatorHere(evaluation, slot)) ? outcome : { ...outcome, notice };
}

/** Puts the user's XPath in place of the selector that reads this page. Those for other layouts stay. */
export function setXPath(evaluation: Evaluation, slot: Slot, xpath: string): Outcome {
  const { page, draft } = evaluation;
  const [first] = xpath ? matchesOf(evaluation, slot, xpath) : [];
  if (!first) {
    throw new InputError(
      `That XPath selects nothing here, so the slot keeps its selector.${namespaceAdvice(page, xpath)}`,
    );
  }
  const old = locatorHere(evaluation, slot).xpath;
  const readsThisPage = matchesOf(evaluation, slot, old).length > 0;
  const { replaced = [], isAfresh } = settingsOf(draft, slot.name);
  const settings = { xpath, replaced: readsThisPage ? [...replaced, old] : replaced };
  const places = [placeOf(evaluation, slot.name), ...valuesOf(evaluation, slot.name)];
  if (readsThisPage && places.some((place) => place?.node === first.node && place.attribute === first.attribute)) {
    return { draft: withSettings(draft, slot.name, settings) };
  }
  // What was learnt of a value that the user has now turned down would mislead a later repair.
  const afresh = isAfresh || !otherLayouts(evaluation, slot);
  return relabel(evaluation, slot, pickedOf(page, first), { ...settings, isAfresh: afresh });
}
