import { InputError } from '../../common/errors.ts';
import { accept, reject } from '../../learn/decide.ts';
import { extract } from '../../match/extract.ts';
import { percent, quote } from '../../text/phrases.ts';
import type { Choice, ExtractOptions, Wrapper } from '../../wrapper/index.ts';
import type { Opened } from '../reading/details.ts';
import { OTHER_KIND } from '../reading/inputs.ts';
import { titleOf } from '../tally.ts';
import { type Break, breaksOf, type Offer } from './breaks.ts';
import type { Verdicts } from './verdicts.ts';

/** A break, and whether the page is now read without it. */
export interface Finding extends Break {
  source: string;
  corrected: boolean;
}

export interface PageRepair extends ExtractOptions {
  verdicts: Verdicts;
  isDetail: boolean;
  show(...lines: string[]): void;
}

function linesOf({ name, status, cause, old, candidates }: Break): string[] {
  return [
    `  ${name}: ${status}${cause ? `. ${cause}` : ''}`,
    ...(old ? [`    old  ${old.selector}${old.value === undefined ? '' : `  ${quote(old.value)}`}`] : []),
    ...candidates.flatMap(({ selector, value, confidence, reasons, failed }, at) => [
      `    ${status === 'repaired' ? 'new' : `${at + 1}. `}  ${selector}  ${quote(value)}${confidence === undefined ? '' : `  ${percent(confidence)}`}`,
      ...reasons.map((reason) => `         · ${reason}`),
      ...failed.map((rule) => `         · fails the rule: ${rule}`),
    ]),
  ];
}

const choicesOf = (offers: Offer[]): Choice[] => offers.map(({ choice }) => choice);

/** Shows what is broken on one page, takes the clear repairs, and puts the others to the user. */
export async function repairPage(
  start: Wrapper,
  { source, page }: Opened,
  options: PageRepair,
): Promise<{ wrapper: Wrapper; findings: Finding[] }> {
  const { verdicts, isDetail: detail, show } = options;
  const handled = new Map<string, Break>();
  let wrapper = start;

  function breaksNow(): Break[] {
    const extraction = extract(wrapper, page, options);
    if (extraction.page === 'other') throw new InputError(OTHER_KIND);
    return breaksOf(wrapper, page.url, extraction).map((each) => ({ ...each, name: titleOf({ ...each, detail }) }));
  }

  let breaks = breaksNow();
  if (breaks.length) show(source);
  // One decision changes the others: a list's columns can be ranked only once its records are known.
  for (;;) {
    const open = breaks.filter(({ name }) => !handled.has(name));
    const clear = open.filter(
      (each) => each.status === 'repaired' && each.candidates.length && !verdicts.isNamed(each),
    );
    // Accepting a column accepts its records too, so the user's word on those comes first.
    const current = clear.length && !verdicts.isNamed(open[0] as Break) ? clear : open.slice(0, 1);
    const [broken] = current;
    if (!broken) break;
    for (const each of current) {
      show(...linesOf(each));
      handled.set(each.name, each);
    }
    const before = wrapper;
    if (current === clear) wrapper = accept(wrapper, page, choicesOf(clear.flatMap(({ candidates }) => candidates)));
    else if (broken.status !== 'repaired' || verdicts.isNamed(broken)) {
      const { accepted, rejected } = await verdicts.on(broken);
      if (accepted.length) wrapper = accept(wrapper, page, choicesOf(accepted));
      if (rejected.length && !broken.shrunk) wrapper = reject(wrapper, page, choicesOf(rejected));
    }
    if (wrapper !== before) breaks = breaksNow();
  }
  // Values that were found in records of another build have no candidates. Accepting them accepts the page as it is read.
  if (breaks.length && breaks.every(({ status, candidates }) => status === 'repaired' && !candidates.length)) {
    wrapper = accept(wrapper, page);
    breaks = breaksNow();
  }
  const isCorrected = ({ name }: Break): boolean => !breaks.some((each) => each.name === name);
  return {
    wrapper,
    findings: [...handled.values()].map((each) => ({ source, ...each, corrected: isCorrected(each) })),
  };
}
