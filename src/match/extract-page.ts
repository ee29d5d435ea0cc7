import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { renewAllowance } from '../page/budget.ts';
import type { Page } from '../page/page.ts';
import {
  DEFAULT_ALPHA,
  type Extraction,
  type ExtractOptions,
  NEXT_SLOT,
  pageSlots,
  type StrategyName,
  type Wrapper,
} from '../wrapper/index.ts';
import { emptyField, fieldOf } from './fields.ts';
import { isOtherPage } from './ranking/other-page.ts';
import { type RankingOptions, rankSlots } from './ranking/rank.ts';
import { STRATEGIES } from './ranking/strategies/index.ts';

export function settingsOf(wrapper: Wrapper, options: ExtractOptions): RankingOptions & { name: StrategyName } {
  const name = options.strategy ?? wrapper.strategy ?? 'adaptive';
  const alpha = options.alpha ?? wrapper.alpha ?? DEFAULT_ALPHA;
  if (!Object.hasOwn(STRATEGIES, name))
    throw new InputError(`There is no strategy "${name}". Use ${Object.keys(STRATEGIES).join(', ')}.`);
  if (!(alpha >= 0 && alpha <= 1)) throw new InputError(`Alpha must be from 0 to 1, and is ${alpha}.`);
  return { name, strategy: STRATEGIES[name], alpha };
}

/** The slots that are read once from the page, as one record. A page with no list needs no more of the engine. */
export function* extractPage(wrapper: Wrapper, page: Page, options: ExtractOptions = {}): Task<Extraction> {
  const settings = settingsOf(wrapper, options);
  renewAllowance(page);
  const rankings = yield* rankSlots(wrapper, pageSlots(wrapper), page, settings);
  const columns = rankings.filter(({ inquiry }) => inquiry.slot.name !== NEXT_SLOT);
  const other = !wrapper.list && settings.strategy === STRATEGIES.adaptive && isOtherPage(wrapper, page, columns);
  const fields = [];
  for (const ranking of rankings) {
    yield;
    fields.push([
      ranking.inquiry.slot.name,
      other ? emptyField('missing') : fieldOf(ranking, settings.strategy),
    ] as const);
  }
  const { [NEXT_SLOT]: next, ...record } = Object.fromEntries(fields);
  return { page: other ? 'other' : 'expected', records: [record], ...(next && { next }) };
}
