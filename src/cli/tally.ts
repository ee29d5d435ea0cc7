import { deliveredRecords, isNotable } from '../export/index.ts';
import { count } from '../text/phrases.ts';
import {
  childExtraction,
  childWrapper,
  type Extraction,
  isDelivered,
  NEXT_SLOT,
  type Slot,
  type Status,
  type Wrapper,
} from '../wrapper/index.ts';

export const LIST_NAME = '(records)';

/** How one slot, the record selector or the Next link fared over a run. */
export interface Health {
  name: string;
  /** `absent` values are those whose absence is no drift. */
  counts: Record<Status | 'absent', number>;
  /** The worst status that is drift, else `ok`. */
  status: Status;
  /** Where that status was first seen, and why, when that is known. */
  source?: string;
  cause?: string;
}

const BEST_FIRST: Status[] = ['ok', 'repaired', 'missing', 'uncertain'];

const healthOf = (name: string): Health => ({
  name,
  status: 'ok',
  counts: { ok: 0, repaired: 0, uncertain: 0, missing: 0, absent: 0 },
});

function note(health: Health, status: Status | 'absent', source: string, cause?: string): void {
  health.counts[status]++;
  if (BEST_FIRST.indexOf(status as Status) > BEST_FIRST.indexOf(health.status))
    Object.assign(health, { status, source, cause });
}

export const titleOf = ({ name, detail }: { name: string; detail: boolean }): string =>
  detail ? `${name} (detail)` : name;

/** The counts, then where the trouble was first seen, and why. */
export function describeHealth({ counts, source, cause }: Health): string {
  const amounts = Object.entries(counts).flatMap(([status, amount]) => (amount ? `${amount} ${status}` : []));
  const where = [source && `First in ${source}.`, cause].filter(Boolean).join(' ');
  return [amounts.join(', '), where].filter(Boolean).join('. ');
}

/** Counts what one wrapper gave, in memory that does not grow with the run. */
export class Tally {
  pages = 0;
  records = 0;
  private readonly list = healthOf(LIST_NAME);
  private readonly next = healthOf(NEXT_SLOT);
  private readonly slots: Map<Slot, Health>;
  private readonly children: Map<string, Tally>;
  /** The slots in whose place a page has said that there is no value. */
  private readonly declined = new Set<Slot>();

  constructor(wrapper: Wrapper) {
    this.slots = new Map(wrapper.slots.map((slot) => [slot, healthOf(slot.name)]));
    this.children = new Map(wrapper.children?.map(({ name }) => [name, new Tally(childWrapper(wrapper, name))]));
  }

  /** Whether some page's list was withheld, or may lack records. */
  get isListInDoubt(): boolean {
    return !isDelivered(this.list);
  }

  /** `doubt` says why the list may lack records. */
  add(source: string, extraction: Extraction, doubt?: string): void {
    const { list, next } = extraction;
    this.pages++;
    const cause = doubt ?? list?.skipped?.find(({ status }) => status === 'uncertain')?.cause;
    if (list) note(this.list, cause ? 'uncertain' : list.status, source, cause);
    for (const [name, child] of this.children) child.add(source, childExtraction(extraction, name));
    // The last page has no Next.
    if (next) note(this.next, next.status === 'missing' ? 'absent' : next.status, source);
    for (const record of deliveredRecords(extraction)) {
      this.records++;
      for (const [slot, health] of this.slots) {
        const field = record[slot.name];
        const isPresent = field && (isDelivered(field) || isNotable(slot, field, extraction));
        note(health, isPresent ? field.status : 'absent', source, field?.cause);
        if (field?.isNonValue) this.declined.add(slot);
      }
    }
  }

  /**
   * What was absent everywhere is missing, though one record may lack an optional slot. A child list goes by its name,
   * and its slots by their columns', such as `reviews.author`.
   */
  health(): Health[] {
    const judged = (health: Health, least: number, cause: string): Health => {
      const { absent, ...others } = health.counts;
      const isEmpty = absent >= least && Object.values(others).every((amount) => amount === 0);
      return isEmpty ? { ...health, status: 'missing', cause } : health;
    };
    const slots = [...this.slots].map(([slot, health]) => {
      const least = this.declined.has(slot) ? Infinity : slot.optional ? 2 : 1;
      return judged(health, least, `It is empty in ${count(this.records, 'record')}, which is all of them.`);
    });
    const children = [...this.children].flatMap(([child, tally]) =>
      tally
        .health()
        .map((health) => ({ ...health, name: health.name === LIST_NAME ? child : `${child}.${health.name}` })),
    );
    return [this.list, ...slots, ...children, judged(this.next, 1, 'No page has it.')].filter(({ counts }) =>
      Object.values(counts).some(Boolean),
    );
  }
}
