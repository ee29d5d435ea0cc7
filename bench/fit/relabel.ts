import { innermost } from '../../src/page/leaves.ts';
import { type PageNode, rawOf, textLength } from '../../src/page/page.ts';
import { absolutePath, findOne } from '../../src/page/path.ts';
import { Trait } from '../../src/page/traits.ts';
import { parseDocument } from '../../src/sources/parse.ts';
import type { Label } from '../../src/wrapper/index.ts';
import type { Site } from '../corpus.ts';
import { showings } from './edits.ts';

const SETS = ['redesigns', 'templates', 'emails'];
const OTHER_PAGES = 5;

const traitsOf = (node: PageNode): number => innermost(node).traits;

/** The site again, labelled on its first test page and tested on the rest. For a redesign, that runs it backwards. */
export async function relabelled(site: Site): Promise<Site[]> {
  const [train, ...others] = site.tests;
  if (!train || !SETS.includes(site.set)) return [];
  const [page, original] = [
    await parseDocument(train.source, train),
    await parseDocument(site.train.source, site.train),
  ];
  const labels = site.labels.flatMap(({ slot, xpath }): Label[] => {
    const shown = showings(page, train.records[0]?.[slot]).filter(
      (node) => !(traitsOf(node) & (Trait.hidden | Trait.head | Trait.margin)),
    );
    // Of a value's several extents and showings, the click goes to the one most like the original click.
    const { node: clicked } = findOne(original, xpath);
    const misfit = (node: PageNode): number =>
      Math.abs(Math.log(textLength(node) / textLength(clicked))) +
      Number(Boolean((traitsOf(node) ^ traitsOf(clicked)) & Trait.mainHeading));
    const [node] = shown.sort((a, b) => misfit(a) - misfit(b));
    return node ? [{ slot, xpath: absolutePath(page, node) }] : [];
  });
  const answers = site.labels.map(({ slot, xpath }) => [slot, { values: [rawOf(original, findOne(original, xpath))] }]);
  const tests = [{ ...site.train, records: [Object.fromEntries(answers)] }, ...others.slice(0, OTHER_PAGES)];
  return labels.length ? [{ ...site, set: `relabelled, ${site.set}`, labels, train, tests }] : [];
}
