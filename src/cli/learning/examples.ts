import { groupBy } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import { type ExampleMatch, findExamples, type ValueExample } from '../../learn/examples.ts';
import type { Page } from '../../page/page.ts';
import { quote } from '../../text/phrases.ts';
import type { Label } from '../../wrapper/index.ts';
import { ask, canAsk, numbersUpTo } from '../ask.ts';
import { say } from '../terminal.ts';
import type { Pair } from './pairs.ts';
import { splitName } from './slot-names.ts';

const SHOWN = 12;

export interface ExampleOptions {
  list?: boolean;
  many?: string[];
  once?: string[];
  heading?: string[];
  /** The names of the child lists. */
  child?: string[];
  pick?: Pair[];
}

/** A slot's second value belongs to a list's second record, unless the slot has many values. */
function numberRecords(pairs: Pair[], { list, many = [], once = [], heading = [] }: ExampleOptions): ValueExample[] {
  const filled = new Map<string, number>();
  let record = 0;
  const examples = pairs.map(([slot, value]): ValueExample => {
    if (once.includes(slot) || heading.includes(slot)) return { slot, value };
    if (!many.includes(slot)) {
      record = filled.get(slot) ?? 0;
      filled.set(slot, record + 1);
    }
    return { slot, value, record };
  });
  const isList = list || examples.some(({ record }) => record);
  return isList ? examples : pairs.map(([slot, value]) => ({ slot, value }));
}

function showChoices({ slot, value }: ValueExample, matches: ExampleMatch[]): void {
  say(`${slot}: ${quote(value)} stands in ${matches.length} places:`);
  for (const [at, { element, text, after, label }] of matches.slice(0, SHOWN).entries()) {
    const context = [label.range && `in ${quote(text)}`, after && `after ${quote(after)}`].filter(Boolean).join(', ');
    say(`  ${at + 1}. ${element}  ${context}`);
  }
  if (matches.length > SHOWN) say(`  and ${matches.length - SHOWN} more`);
}

/** Labels where the values stand. An ambiguous one is settled by --pick or by asking, and never by a guess. */
export async function labelExamples(page: Page, pairs: Pair[], options: ExampleOptions): Promise<Label[]> {
  const { child: children = [], many, once, heading } = options;
  // Each child list numbers its own records.
  const groups = [...groupBy(pairs, ([name]) => splitName(name, children).child)].map(([child, own]) =>
    numberRecords(own, { ...options, list: options.list || child !== undefined }),
  );
  const examples = groups.flat();
  const found = groups.flatMap((group) => findExamples(page, group));
  const absent = examples.filter((_, at) => !found[at]?.length).map(({ slot, value }) => `${slot}=${quote(value)}`);
  if (absent.length) {
    throw new InputError(
      `The page does not hold ${absent.join(', ')}. Copy each value as the page writes it. What a script adds is not in a fetched page.`,
    );
  }
  const picks = [...(options.pick ?? [])];
  const labels: Label[] = [];
  const unsettled: string[] = [];
  for (const [at, example] of examples.entries()) {
    const { slot } = example;
    const matches = found[at] ?? [];
    const picked = picks.findIndex(([name]) => name === slot);
    let answer = matches.length === 1 ? '1' : picked >= 0 ? picks.splice(picked, 1)[0]?.[1] : undefined;
    if (!matches[Number(answer) - 1]) {
      showChoices(example, matches);
      if (canAsk()) answer = await ask('Which one? ', numbersUpTo(matches.length));
    }
    const match = matches[Number(answer) - 1];
    if (!match) unsettled.push(`--pick ${slot}=NUMBER`);
    else
      labels.push({
        ...match.label,
        ...splitName(slot, children),
        many: many?.includes(slot),
        scope: once?.includes(slot) ? 'page' : heading?.includes(slot) ? 'heading' : undefined,
      });
  }
  if (unsettled.length) throw new InputError(`Choose with ${unsettled.join(' ')}.`);
  return labels;
}
