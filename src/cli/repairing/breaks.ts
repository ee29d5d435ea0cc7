import { shrinkageOf } from '../../crawl/shrinkage.ts';
import { deliveredRecords, isNotable } from '../../export/index.ts';
import {
  allSlots,
  type Candidate,
  type Choice,
  childExtraction,
  childWrapper,
  type Extraction,
  NEXT_SLOT,
  type Status,
  shownSelector,
  type Wrapper,
} from '../../wrapper/index.ts';
import { LIST_NAME } from '../tally.ts';

const SKIPPED_NAME = '(skipped)';
const MOST_OFFERED = 3;

/** Something that the user can accept or reject. */
export interface Offer extends Partial<Pick<Candidate, 'confidence'>>, Pick<Candidate, 'reasons' | 'failed'> {
  selector: string;
  value: string;
  choice: Choice;
}

/** A slot, a list's records or its skipped rows, which are not ok on a page. */
export interface Break {
  /** As `check` names it. */
  name: string;
  status: Status;
  cause?: string;
  /** A text that was withheld, as `nonValues` would name it. */
  text?: string;
  old?: { selector: string; value?: string };
  candidates: Offer[];
  /** The list has far fewer records than it had. To say no to that teaches nothing about any one of them. */
  shrunk?: true;
}

type Part = { status: Status; candidates: Candidate[]; cause?: string };

function breakOf(wrapper: Wrapper, name: string | undefined, { status, candidates, cause }: Part): Break {
  const slot = allSlots(wrapper).find((each) => each.name === name);
  const [old] = (slot ?? wrapper.list)?.locators ?? [];
  const offered = candidates.slice(0, status === 'repaired' ? 1 : status === 'uncertain' ? MOST_OFFERED : 0);
  return {
    name: name ?? LIST_NAME,
    status,
    cause,
    old: old && { selector: shownSelector(old), value: slot?.examples[0]?.value },
    candidates: offered.map((candidate) => {
      const { raw: value, confidence, reasons, failed, path, attribute } = candidate;
      return {
        selector: shownSelector(candidate),
        value,
        confidence,
        reasons,
        failed,
        choice: { slot: name, path, attribute },
      };
    }),
  };
}

function skippedRows({ list }: Extraction): Break[] {
  const doubtful = list?.skipped?.filter(({ status }) => status === 'uncertain').slice(0, MOST_OFFERED) ?? [];
  const candidates = doubtful.map(({ path, raw, cause }) => {
    return { selector: path, value: raw, reasons: [cause], failed: [], choice: { path } };
  });
  const cause = 'These were left out, and may be records.';
  return candidates.length ? [{ name: SKIPPED_NAME, status: 'uncertain', cause, candidates }] : [];
}

function ownBreaks(wrapper: Wrapper, extraction: Extraction): Break[] {
  const { list, next } = extraction;
  const records = deliveredRecords(extraction);
  const slots = wrapper.slots.flatMap((slot): Break[] => {
    const column = list?.slots[slot.name];
    const fields = records
      .flatMap((record) => record[slot.name] ?? [])
      .filter((field) => isNotable(slot, field, extraction));
    const field = fields.find(({ status }) => status !== 'repaired') ?? fields[0];
    if (!field) return [];
    const part = { ...(column && column.status !== 'ok' ? column : field), cause: field.cause };
    return [{ ...breakOf(wrapper, slot.name, part), text: field.text }];
  });
  // A missing Next is how a last page looks.
  const paging = next && next.status !== 'missing' ? [breakOf(wrapper, NEXT_SLOT, next)] : [];
  const all = [...(list ? [breakOf(wrapper, undefined, list)] : []), ...slots, ...skippedRows(extraction), ...paging];
  return all.filter(({ status }) => status !== 'ok');
}

/** A list that has shrunk is its own candidate: accepting it says that it is whole. */
function shrunkList(wrapper: Wrapper, { list }: Extraction, cause: string): Break {
  const broken: Break = {
    ...breakOf(wrapper, undefined, { ...(list as Part), status: 'uncertain', cause }),
    shrunk: true,
  };
  if (list?.status !== 'ok') return broken;
  const choice = { path: list.paths[0]?.[0] ?? '' };
  const asItIs = {
    selector: broken.old?.selector ?? '',
    value: 'The list as it is now',
    reasons: [],
    failed: [],
    choice,
  };
  return { ...broken, candidates: [asItIs] };
}

/** What is not ok in a wrapper and in its child lists. Nothing is learnt from a list that has shrunk, so that comes alone. */
export function breaksOf(wrapper: Wrapper, address: string | undefined, extraction: Extraction): Break[] {
  const shrinkage = shrinkageOf(wrapper, address, extraction);
  if (shrinkage) return [shrunkList(wrapper, extraction, shrinkage)];
  const children = (wrapper.children ?? []).flatMap(({ name: child }) =>
    ownBreaks(childWrapper(wrapper, child), childExtraction(extraction, child)).map((broken) => ({
      ...broken,
      name: broken.name === LIST_NAME ? child : `${child}.${broken.name}`,
      candidates: broken.candidates.map((offer) => ({ ...offer, choice: { ...offer.choice, child } })),
    })),
  );
  return [...ownBreaks(wrapper, extraction), ...children];
}
