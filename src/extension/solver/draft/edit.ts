import { accept, type PageNode, reject } from '../../../engine/index.ts';
import { InputError, matchPattern, NEXT_SLOT, type Slot, validateRules, type Wrapper } from '../../../model/index.ts';
import { type Click, type Draft, draftOf, type Edit, type Settings, slotOf } from '../../protocol/draft.ts';
import type { Outcome } from '../../protocol/to-solver.ts';
import { pickedOf } from '../../snapshot/paths.ts';
import { addSlot, click, exclude } from './click.ts';
import { mapSlots, relearn, settingsOf, withSettings } from './draft.ts';
import { asList, placed } from './placing.ts';
import { matchesOf, placeOf, type Reading, valuesOf } from './reading.ts';

function remove(draft: Draft, name: string): Draft {
  return {
    ...draft,
    base: mapSlots(draft.base, (slot) => (slot.name === name ? undefined : slot)),
    labels: draft.labels.filter(({ slot }) => slot !== name),
    settings: draft.settings.filter(([slot]) => slot !== name),
  };
}

/** Giving a new slot the name of one that was labelled on another page widens that one. */
function rename(draft: Draft, from: string, to: string, taken: string[]): Outcome {
  const isSaved = (name: string): boolean => !!slotOf({ wrapper: draft.base }, name);
  const widens = isSaved(to) && !isSaved(from) && !draft.labels.some(({ slot }) => slot === to);
  if (to === NEXT_SLOT || (taken.includes(to) && !widens)) throw new InputError(`Another slot is named “${to}”.`);
  const renamed = (name: string): string => (name === from ? to : name);
  const settings = draft.settings.filter(([name]) => !widens || name !== from);
  return {
    draft: {
      ...draft,
      base: mapSlots(draft.base, (slot) => ({ ...slot, name: renamed(slot.name) })),
      labels: draft.labels.map((label) => ({ ...label, slot: renamed(label.slot) })),
      settings: settings.map(([name, set]) => [renamed(name), set]),
    },
    selected: to,
  };
}

/** Learns a slot afresh from one label, where it now means something else than it did. */
function restart(reading: Reading, { name, many, scope, optional, clean }: Slot, change: Partial<Click>): Draft {
  const place = placeOf(reading, name);
  const known = reading.draft.labels.find(({ slot }) => slot === name) ?? (place && pickedOf(reading.page, place));
  if (!known && !change.xpath) throw new InputError(`“${name}” is not on this page. Label it here first.`);
  const draft = remove(reading.draft, name);
  const label = { many, scope, ...known, slot: name, ...change } as Click;
  const inList = draft.repeats && label.scope !== 'page';
  const at = reading.draft.labels.findIndex(({ slot }) => slot === name);
  const labels = draft.labels.toSpliced(
    at < 0 ? Infinity : at,
    0,
    inList ? placed(reading, draft.labels, label, true) : label,
  );
  return withSettings({ ...draft, labels }, name, { optional, clean });
}

function useXPath(reading: Reading, slot: Slot, xpath: string): Draft {
  const matches = matchesOf(reading, slot, xpath);
  const [first] = matches;
  if (!first) throw new InputError('That XPath selects nothing here, so the slot keeps its selector.');
  const places = [placeOf(reading, slot.name), ...valuesOf(reading, slot.name)];
  const isSame = places.some((place) => place?.node === first.node && place.attribute === first.attribute);
  const draft = isSame ? reading.draft : restart(reading, slot, { ...pickedOf(reading.page, first), range: undefined });
  return withSettings(draft, slot.name, { xpath });
}

function checkSettings({ rules = {}, clean }: Settings): void {
  validateRules(Object.values(rules).flat());
  if (clean?.pattern) matchPattern(clean.pattern, '');
}

function asSingle(draft: Draft): Draft {
  const firsts = draft.labels.filter(
    (label, at, all) => label.many || all.findIndex(({ slot }) => slot === label.slot) === at,
  );
  const labels = firsts.map(({ record: _, scope: __, ...label }) => label);
  return { ...draft, labels, excluded: [], repeats: false };
}

function changed(reading: Reading, edit: Edit, taken: string[]): Outcome {
  const { page, draft } = reading;
  const slot = ('slot' in edit && slotOf(draft, edit.slot)) as Slot;
  switch (edit.kind) {
    case 'click':
      return click(reading, edit.picked, taken, edit.slot);
    case 'add':
      return addSlot(reading, edit.picked, taken);
    case 'list':
      return { draft: edit.repeats ? asList(reading) : asSingle(draft) };
    case 'exclude':
      return exclude(reading, pickedOf(page, { node: reading.records[edit.record]?.[0] as PageNode }));
    case 'rename':
      return rename(draft, edit.slot, edit.name, taken);
    case 'remove':
      return { draft: remove(draft, edit.slot) };
    case 'take':
      return {
        draft: restart(
          reading,
          { ...slot, clean: undefined },
          { range: undefined, attribute: undefined, ...edit.picked },
        ),
      };
    case 'many':
      return { draft: restart(reading, slot, { many: edit.many || undefined }) };
    case 'scope':
      return { draft: restart(reading, slot, { scope: edit.once ? 'page' : undefined, record: undefined }) };
    case 'set': {
      checkSettings(edit.settings);
      const rules = { ...settingsOf(draft, edit.slot).rules, ...edit.settings.rules };
      return { draft: withSettings(draft, edit.slot, { ...edit.settings, rules }) };
    }
    case 'xpath':
      return { draft: useXPath(reading, slot, edit.xpath) };
    case 'accept':
      return { draft: draftOf(accept(draft.wrapper as Wrapper, page, edit.choices)) };
    case 'reject':
      return { draft: draftOf(reject(draft.wrapper as Wrapper, page, edit.choices)) };
  }
}

/** `taken` holds the slot names in use, in every frame. Throws an `InputError` for an edit that cannot be made. */
export function applyEdit(reading: Reading, edit: Edit, taken: string[]): Outcome {
  const outcome = changed(reading, edit, taken);
  return outcome.draft === reading.draft ? outcome : { ...outcome, draft: relearn(reading.page, outcome.draft) };
}
