import type { Command } from 'commander';
import { InputError } from '../../common/errors.ts';
import { relocate } from '../../export/relocation/relocate.ts';
import type { Placement, Relocated } from '../../export/relocation/results.ts';
import { matchCss } from '../../selectors/match-css.ts';
import { percent, quote } from '../../text/phrases.ts';
import { EXIT } from '../exit.ts';
import { about } from '../files.ts';
import { addPair, type Pair } from '../learning/pairs.ts';
import { addPageOptions, type PageOptions } from '../options.ts';
import { writeJson } from '../output.ts';
import { isUrl, nameOf } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { print, say } from '../terminal.ts';

interface Options extends PageOptions {
  selector: Pair[];
  record?: string;
  json?: boolean;
}

const HEADLINES = {
  ok: 'ok. It still works.',
  repaired: 'repaired',
  uncertain: 'uncertain',
  missing: 'missing. The value is gone.',
};

function linesOf(
  label: string,
  { selector, attribute, value, count: amount, confidence, reasons }: Placement,
): string[] {
  const parts = [
    selector ?? '(no selector)',
    attribute && `(its ${attribute})`,
    value !== null && quote(value) + (amount > 1 ? ` and ${amount - 1} more` : ''),
    confidence !== undefined && percent(confidence),
  ];
  const line = value === null ? [] : [`  ${label}  ${parts.filter(Boolean).join('  ')}`];
  return [...line, ...reasons.map((reason) => `       · ${reason}`)];
}

function show(result: Relocated): void {
  const { name, status, old, selector, candidates } = result;
  print(
    `${name}: ${HEADLINES[status]}`,
    ...(selector === old ? linesOf('   ', result) : [`  old  ${old}`, ...linesOf('new', result)]),
    ...candidates.flatMap((candidate, at) => linesOf(`${at + 1}. `, candidate)),
  );
}

async function relocateSelectors(old: string, current: string, options: Options): Promise<void> {
  const twice = options.selector.find(([name], at, all) => all.findIndex(([other]) => other === name) < at);
  if (twice) throw new InputError(`Two selectors are named "${twice[0]}".`);
  const pages = new Pages(options);
  // The old page may come from an archive, which has no claim to the site's headers.
  await pages.prepare([isUrl(current) ? current : old]);
  const open = (input: string) => about(nameOf(input), () => pages.open(input));
  const [before, now] = [await open(old), await open(current)];
  const selectors = Object.fromEntries(options.selector);
  const relocation = await about(nameOf(old), async () =>
    relocate(before, now, { selectors, record: options.record, css: matchCss }),
  );
  const results = [...(relocation.record ? [relocation.record] : []), ...relocation.selectors];
  if (options.json) await writeJson(relocation);
  if (relocation.page === 'other')
    say(`${nameOf(current)}: The page is of another kind than the old one, such as a login or an error page.`);
  else if (!options.json) results.forEach(show);
  process.exitCode = results.every(({ status }) => status === 'ok' || status === 'repaired') ? EXIT.ok : EXIT.drift;
}

export function define(command: Command): void {
  command
    .description('Correct the selectors of your own scraper, each in the language that it is written in.')
    .argument('<old>', 'a page on which the selectors worked: a file or an http(s) URL')
    .argument('<new>', 'the page as it is today')
    .requiredOption('-s, --selector <name=selector...>', 'CSS, XPath, or Scrapy’s CSS with ::text or ::attr()', addPair)
    .option('--record <selector>', 'what selects each record of a list, when the selectors start from there')
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      `
Examples:
  limpet relocate friday.html https://example.org/mug -s title=h1 price='.price::text'
  limpet relocate friday.html today.html --record 'li.card' -s link='a::attr(href)' --json

Exit status 1: a value is gone, or its new place is uncertain.`,
    )
    .action(relocateSelectors);
  addPageOptions(command);
}
