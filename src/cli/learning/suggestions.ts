import { InputError } from '../../common/errors.ts';
import { slotNamesOf, withChoices } from '../../learn/suggest/choices.ts';
import { suggest } from '../../learn/suggest/suggest.ts';
import { describeSuggestion, type Suggestion } from '../../learn/suggest/suggestion.ts';
import type { Page } from '../../page/page.ts';
import { count } from '../../text/phrases.ts';
import type { Pair } from './pairs.ts';

export interface SuggestionOptions {
  suggest?: boolean;
  choose?: string;
  without?: string[];
  rename?: Pair[];
}

const NAMED_SLOTS = 6;

function lineFor(suggestion: Suggestion, at: number): string {
  const names = slotNamesOf(suggestion);
  const shown = [...names.slice(0, NAMED_SLOTS), ...(names.length > NAMED_SLOTS ? ['…'] : [])];
  return `  --choose ${at + 1}  ${describeSuggestion(suggestion)}: ${shown.join(', ')}`;
}

/** The suggestion that the options choose, without and with the names that they say, and lines that offer the others. */
export function chosenSuggestion(page: Page, options: SuggestionOptions): { spec: Suggestion; others: string[] } {
  const { choose = '1', without = [], rename = [] } = options;
  const all = suggest(page);
  if (!all.length) {
    throw new InputError(
      'The page has no list, item or table to suggest. What a script adds is not in a fetched page. Name its values with --example.',
    );
  }
  const chosen = all[Number(choose) - 1];
  if (!chosen) throw new InputError(`--choose ${choose}: the page has ${count(all.length, 'suggestion')}.`);
  const others = all.flatMap((other, at) => (other === chosen ? [] : lineFor(other, at)));
  return { spec: withChoices(chosen, without, rename), others: others.length ? ['Other suggestions:', ...others] : [] };
}
