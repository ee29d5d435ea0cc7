import { mean } from '../../common/collections.ts';
import { textLength } from '../../page/page.ts';
import { blockOf } from '../../page/prose.ts';
import { ramp } from '../../text/likeness.ts';
import type { Comparison } from '../query.ts';
import { lengthOfSeries } from '../query.ts';
import type { Signal } from '../score.ts';
import { textsOf } from '../searches/prose.ts';

/** The share of the page's longest text that a candidate's paragraphs are. */
function shareOfLongest({ query, column }: Comparison): number {
  const [longest = []] = textsOf(query.page);
  const own = new Set(column.series?.map(blockOf));
  return mean(longest, (node) => (own.has(node) ? textLength(node) : 0)) / (mean(longest, textLength) || 1);
}

export const seriesSignals = {
  longestText: {
    family: 'extent',
    prior: [6, 0],
    measure: (it) => (it.was.series?.isLongest ? ramp(shareOfLongest(it), 0.8, 0.97) : 0),
    reason: 'is the longest text on the page, as before',
  },
  shorterSeries: {
    family: 'extent',
    prior: [-4, 0],
    measure: ({ was, column }) =>
      was.series ? ramp(Math.log(was.series.length / (lengthOfSeries(column) + 1)), 1, 3) : 0,
    reason: 'has far fewer values than before',
  },
} satisfies Record<string, Signal>;
