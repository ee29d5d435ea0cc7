import type { Rule } from '../../model/index.ts';
import type { PageNode } from '../page/page.ts';

/** A value as rules see it: its collapsed text, before clean-up, and its node. */
export interface Sample {
  text: string;
  node: PageNode;
}

export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;

export interface RuleKind<Own extends Rule> {
  check(rule: Own, sample: Sample): boolean;
  /** What one example suggests. */
  suggest(sample: Sample): Own | undefined;
  /** A looser rule that admits a further example too. Without one, a rule that an example fails is dropped. */
  widen?(rule: Own, sample: Sample): Own | undefined;
}
