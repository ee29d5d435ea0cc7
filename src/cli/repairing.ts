import { InputError } from '../common/errors.ts';
import { deliveredRecords, isNotable } from '../export/index.ts';
import { accept, reject } from '../learn/decide.ts';
import { extract } from '../match/extract.ts';
import type { Page } from '../page/page.ts';
import { percent, quote } from '../text/phrases.ts';
import {
  allSlots,
  type Candidate,
  type Choice,
  type Extraction,
  type ExtractOptions,
  NEXT_SLOT,
  type Status,
  shownSelector,
  type Wrapper,
} from '../wrapper/index.ts';
import { ask, numbersUpTo } from './ask.ts';
import type { Opened } from './reading/details.ts';
import { OTHER_KIND } from './reading/inputs.ts';
import { LIST_NAME } from './tally.ts';
import { print } from './terminal.ts';

const SHOWN = 3;

/** A slot, or with no slot the record selector, that is not ok on a page. */
interface Break {
  slot?: string;
  status: Status;
  candidates: Candidate[];
  cause?: string;
}

export interface Repaired {
  wrapper: Wrapper;
  /** How many selectors were corrected, and how many are still broken. */
  corrected: number;
  left: number;
}

function breaksOf(wrapper: Wrapper, extraction: Extraction): Break[] {
  const { list, next } = extraction;
  const records = deliveredRecords(extraction);
  const slots = wrapper.slots.flatMap((slot): Break[] => {
    const column = list?.slots[slot.name];
    const field = records
      .map((record) => record[slot.name])
      .find((field) => field && isNotable(slot, field, extraction));
    return field
      ? [{ ...(column && column.status !== 'ok' ? column : field), cause: field.cause, slot: slot.name }]
      : [];
  });
  // A missing Next is how a last page looks.
  const paging = next && next.status !== 'missing' ? [{ ...next, slot: NEXT_SLOT }] : [];
  return [...(list ? [list] : []), ...slots, ...paging].filter(({ status }) => status !== 'ok');
}

function show(wrapper: Wrapper, { slot: name, status, candidates, cause }: Break): void {
  const slot = allSlots(wrapper).find((slot) => slot.name === name);
  const [old] = (slot ?? wrapper.list)?.locators ?? [];
  print(`  ${name ?? LIST_NAME}: ${status}${cause ? `. ${cause}` : ''}`);
  if (old) print(`    old  ${shownSelector(old)}${slot?.examples[0] ? `  ${quote(slot.examples[0].value)}` : ''}`);
  const shown = candidates.slice(0, status === 'repaired' ? 1 : status === 'uncertain' ? SHOWN : 0);
  for (const [at, candidate] of shown.entries()) {
    const { raw, confidence, reasons, failed } = candidate;
    print(
      `    ${status === 'repaired' ? 'new' : `${at + 1}. `}  ${shownSelector(candidate)}  ${quote(raw)}  ${percent(confidence)}`,
      ...reasons.map((reason) => `         · ${reason}`),
      ...failed.map((rule) => `         · fails the rule: ${rule}`),
    );
  }
}

async function decide(
  wrapper: Wrapper,
  page: Page,
  { slot, candidates }: Break,
): Promise<{ wrapper: Wrapper; accepted: boolean }> {
  const choices = candidates.slice(0, SHOWN).map(({ path, attribute }): Choice => ({ slot, path, attribute }));
  const numbers = numbersUpTo(choices.length);
  const answer = await ask(`  Which is right? [${numbers.join(', ')}, n for none of them, Enter to skip] `, [
    ...numbers,
    'n',
  ]);
  const choice = choices[Number(answer) - 1];
  if (choice) return { wrapper: accept(wrapper, page, [choice]), accepted: true };
  return { wrapper: answer ? reject(wrapper, page, choices) : wrapper, accepted: false };
}

/** Shows what is broken on one page, takes the clear repairs and, if `asks`, puts the others to the user. */
export async function repairPage(
  start: Wrapper,
  { source, page }: Opened,
  options: ExtractOptions & { asks: boolean },
): Promise<Repaired> {
  const handled = new Set<string | undefined>();
  const result = { wrapper: start, corrected: 0, left: 0 };
  // One decision changes the others: a list's columns can be ranked only once its records are known.
  for (;;) {
    const { wrapper } = result;
    const extraction = extract(wrapper, page, options);
    if (extraction.page === 'other') throw new InputError(OTHER_KIND);
    const breaks = breaksOf(wrapper, extraction).filter(({ slot }) => !handled.has(slot));
    const clear = breaks.filter(({ status, candidates }) => status === 'repaired' && candidates.length > 0);
    const current = clear.length ? clear : breaks.slice(0, 1);
    const [first] = current;
    if (!first) return result;
    if (!handled.size) print(source);
    for (const broken of current) {
      show(start, broken);
      handled.add(broken.slot);
    }
    if (clear.length) {
      const choices = clear.map(({ slot, candidates: [best] }) => ({
        slot,
        path: best?.path ?? '',
        attribute: best?.attribute,
      }));
      result.wrapper = accept(wrapper, page, choices);
      result.corrected += clear.length;
    } else if (options.asks && first.status === 'uncertain' && first.candidates.length) {
      const decision = await decide(wrapper, page, first);
      result.wrapper = decision.wrapper;
      result[decision.accepted ? 'corrected' : 'left']++;
    } else result.left++;
  }
}
