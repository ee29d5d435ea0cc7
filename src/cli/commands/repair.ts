import type { Command } from 'commander';
import { InputError } from '../../common/errors.ts';
import { detailAddresses } from '../../crawl/addresses.ts';
import { extract } from '../../match/extract.ts';
import { count } from '../../text/phrases.ts';
import type { ExtractOptions, Wrapper } from '../../wrapper/index.ts';
import { canAsk } from '../ask.ts';
import { EXIT } from '../exit.ts';
import { loadWrapper, STANDARD_INPUT, saveWrapper } from '../files.ts';
import { withLocale, withLocalesOf } from '../locale.ts';
import { addPageOptions, addRankingOptions, INPUTS_HELP, type PageOptions } from '../options.ts';
import {
  DETAIL_ABSENT,
  DETAIL_HELP,
  DETAIL_UNREAD,
  type Opened,
  openDetails,
  openEach,
  type Sample,
} from '../reading/details.ts';
import { type Failure, failureOf, namedInputs } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { repairPage } from '../repairing.ts';
import { print, say } from '../terminal.ts';

interface Options extends PageOptions, ExtractOptions {
  write?: boolean;
  detail?: string[];
}

interface Totals {
  pages: number;
  corrected: number;
  left: number;
  failed: number;
}

/** Repairs page by page, so that a break which all pages share is shown once. `keep` gets each changed wrapper. */
async function repairAll(
  start: Wrapper,
  opened: AsyncIterable<Opened | Failure>,
  options: Options,
  totals: Totals,
  keep: (wrapper: Wrapper, opened: Opened) => Promise<void>,
): Promise<void> {
  let wrapper = start;
  function fail({ source, error }: Failure): void {
    totals.failed++;
    say(`${source}: ${error}`);
  }
  for await (const input of opened) {
    if ('error' in input) {
      fail(input);
      continue;
    }
    const asks = Boolean(options.write) && canAsk();
    const repaired = await repairPage(wrapper, input, { ...options, asks }).catch((error) =>
      fail(failureOf(input.source, error)),
    );
    if (!repaired) continue;
    totals.pages++;
    totals.corrected += repaired.corrected;
    totals.left += repaired.left;
    wrapper = repaired.wrapper;
    await keep(wrapper, input);
  }
}

function summaryOf({ pages, corrected, left, failed }: Totals, path: string, write = false): string[] {
  const repairs = count(corrected, 'repair');
  return [
    corrected &&
      (write ? `Saved ${repairs} to ${path}.` : `${repairs} can be saved with --write. Nothing was changed.`),
    left &&
      `Still broken: ${count(left, 'slot')}.${write && canAsk() ? '' : ' On a terminal, --write asks about uncertain ones.'}`,
    failed && `${count(failed, 'page')} failed.`,
    pages && !corrected && !left && `Every slot is ok on ${count(pages, 'page')}.`,
  ].filter((line) => typeof line === 'string');
}

async function repair(path: string, named: string[], options: Options): Promise<void> {
  if (options.write && path === STANDARD_INPUT) throw new InputError('--write needs the wrapper in a file.');
  const stored = await loadWrapper(path);
  let wrapper = withLocale(stored, options.locale);
  const { detail } = wrapper;
  if (options.detail && !detail) throw new InputError(DETAIL_ABSENT);
  const inputs = options.detail ? named : namedInputs(named);
  const pages = new Pages(options);
  const totals = { pages: 0, corrected: 0, left: 0, failed: 0 };
  let sample: Sample | undefined;

  async function keep(changed: Wrapper): Promise<void> {
    if (options.write && JSON.stringify(changed) !== JSON.stringify(wrapper))
      await saveWrapper(path, withLocalesOf(stored, changed));
    wrapper = changed;
  }

  await repairAll(
    wrapper,
    openEach(inputs, (input) => pages.open(input)),
    options,
    totals,
    (changed, { source, page }) => {
      if (detail && !sample?.addresses.length)
        sample = { start: source, addresses: detailAddresses(changed, extract(changed, page, options)) };
      return keep(changed);
    },
  );
  if (detail) {
    const before = totals.pages;
    const opened = openDetails(pages, options.detail, sample);
    await repairAll(detail.wrapper, opened, options, totals, (changed) =>
      keep({ ...wrapper, detail: { ...detail, wrapper: changed } }),
    );
    if (totals.pages === before) say(DETAIL_UNREAD);
  }
  print(...summaryOf(totals, path, options.write));
  process.exitCode = totals.left || totals.failed || (totals.corrected && !options.write) ? EXIT.drift : EXIT.ok;
}

export function define(command: Command): void {
  command
    .description(
      'Show the old and the corrected selector of each broken slot, with the reasons. The old layout keeps working.',
    )
    .argument('<wrapper>', 'the wrapper file')
    .argument('[input...]', INPUTS_HELP)
    .option('--write', 'save the clear repairs, and on a terminal ask about the others')
    .option('--detail <input...>', DETAIL_HELP)
    .addHelpText(
      'after',
      `
Example:
  limpet repair shop.json https://example.org/list --write

Exit status 1: the wrapper file still needs a repair, or an input failed.`,
    )
    .action(repair);
  addRankingOptions(addPageOptions(command));
}
