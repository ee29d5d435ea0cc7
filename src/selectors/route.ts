import type { Step } from '../wrapper/index.ts';

/** Steps to a node, and what they cost by the table in describe.ts. */
export interface Route {
  steps: Step[];
  cost: number;
}

export const stepOf = (axis: Step['axis'], { tag, tests }: Pick<Step, 'tag' | 'tests'>, position?: number): Step => ({
  axis,
  tag,
  ...(tests && { tests }),
  ...(position && { position }),
});
