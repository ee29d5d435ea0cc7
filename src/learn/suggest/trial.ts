import { mean } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import type { Task } from '../../common/task.ts';
import { mapInSteps } from '../../common/task.ts';
import { extractInSteps } from '../../match/extract.ts';
import type { Page } from '../../page/page.ts';
import { formatOf } from '../../text/formats.ts';
import { type Extraction, fieldsOf, isDelivered, NEXT_SLOT } from '../../wrapper/index.ts';
import { learnInSteps } from '../learn.ts';
import { PRICE } from './kinds.ts';
import { isMost, type Suggestion } from './suggestion.ts';

/** A suggestion, and what its wrapper reads from its own page. */
export interface Trial {
  suggestion: Suggestion;
  extraction: Extraction;
}

const MOST_TRIALS = 4;
/** The share of a column that may be withheld, and the share that may be another column's values. */
const [MOST_WITHHELD, MOST_REPEATED] = [0.1, 0.9];

function* readWith(page: Page, suggestion: Suggestion): Task<Extraction | undefined> {
  try {
    return yield* extractInSteps(yield* learnInSteps(page, suggestion), page);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The slots that the page itself leaves in doubt, and those that give what another does. */
function* faultySlots({ suggestion: { labels }, extraction }: Trial): Task<string[]> {
  const given = new Set<string>();
  const prices = new Set(
    (extraction.list ? fieldsOf(extraction, PRICE.name) : []).filter(isDelivered).map(({ path }) => path),
  );
  const slots = [...new Set(labels.map(({ slot }) => slot))];
  const faults = yield* mapInSteps(slots, 1, (slot) => {
    const fields = fieldsOf(extraction, slot);
    const values = fields.flatMap((field, at) => (isDelivered(field) ? `${at} ${field.value}` : []));
    // A list is better with some prices withheld, and a reason for each, than with none. A table has its own name for them.
    const isThePrice = slots.includes(PRICE.name)
      ? slot === PRICE.name
      : isMost(fields.filter(isDelivered), ({ value }) => formatOf(`${value}`) === 'price');
    const isFaulty =
      !values.length ||
      // A former price that falls back on the charged one is wrong wherever there is no sale.
      (!isThePrice && fields.some((field) => isDelivered(field) && !field.attribute && prices.has(field.path))) ||
      (!isThePrice && mean(fields, ({ status }) => status === 'uncertain') > MOST_WITHHELD) ||
      (slot !== NEXT_SLOT && mean(values, (value) => given.has(value)) > MOST_REPEATED);
    if (!isFaulty) for (const value of values) given.add(value);
    return isFaulty ? [slot] : [];
  });
  return faults.flat();
}

/** Where `text` is dropped, `text_2` takes its name. */
function withoutSlots(suggestion: Suggestion, dropped: string[]): Suggestion {
  const labels = suggestion.labels.filter(({ slot }) => !dropped.includes(slot));
  const heirs = new Map(
    dropped.map((name) => [labels.find(({ slot }) => slot.replace(/_\d+$/, '') === name)?.slot, name]),
  );
  return { ...suggestion, labels: labels.map((label) => ({ ...label, slot: heirs.get(label.slot) ?? label.slot })) };
}

/**
 * Learns a suggestion and reads its page with it, as a user would to check it. `mend` may give a better one to try.
 * Slots that are not read are dropped, and nothing is given if none is left.
 */
export function* tried(
  page: Page,
  first: Suggestion,
  mend?: (trial: Trial) => Suggestion | undefined,
): Task<Suggestion | undefined> {
  let suggestion = first;
  for (let count = 0; count < MOST_TRIALS && suggestion.labels.some(({ slot }) => slot !== NEXT_SLOT); count++) {
    const extraction = yield* readWith(page, suggestion);
    if (!extraction) return undefined;
    const trial = { suggestion: { ...suggestion, records: extraction.records.length }, extraction };
    yield;
    const mended = count ? undefined : mend?.(trial);
    const faulty = mended ? [] : yield* faultySlots(trial);
    // Two slots may only be in each other's way, so the first gets another chance.
    const dropped = faulty.length > 1 && count < 2 ? faulty.slice(1) : faulty;
    if (!mended && !faulty.length) return trial.suggestion;
    suggestion = mended ?? withoutSlots(suggestion, dropped);
  }
  return undefined;
}
