import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../common/errors.ts';
import {
  columnsOf,
  REVIEW_COLUMNS,
  reviewOf,
  rowsOf,
  TABLE_FORMATS,
  type TableFormatName,
} from '../../export/index.ts';
import { NEXT_SLOT, type Wrapper } from '../../wrapper/index.ts';
import { EXIT } from '../exit.ts';
import { checkDistinct, loadWrapper } from '../files.ts';
import { addRunOptions, INPUTS_HELP, type RunOptions } from '../options.ts';
import { openTable } from '../output.ts';
import { namedInputs } from '../reading/inputs.ts';
import { Run } from '../run.ts';
import { describeHealth, titleOf } from '../tally.ts';
import { say } from '../terminal.ts';

interface Options extends RunOptions {
  format?: TableFormatName;
  output?: string;
  review?: string;
  provenance: boolean;
}

/** Without --follow there is no use in looking for Next, and the detail columns would stand empty. */
function partToRun(wrapper: Wrapper, { follow }: Options): Wrapper {
  const { paging, detail, ...own } = wrapper;
  const links = [paging && 'a Next link', detail && 'detail pages'].filter(Boolean).join(' and ');
  if (follow && !links) say('The wrapper has no Next link and no detail pages, so there is nothing to follow.');
  if (!follow && links) say(`The wrapper has ${links}. Add --follow to go beyond the pages named.`);
  return follow ? wrapper : own;
}

/** Prints the summary, and returns whether there was drift. A repaired value is given, so it is none. */
function summarize(run: Run, { review }: Options): boolean {
  const changed = run
    .health()
    .filter(({ status, name }) => status !== 'ok' && !(name === NEXT_SLOT && status === 'missing'));
  say(run.summary(), ...changed.map((health) => `  ${titleOf(health)}: ${describeHealth(health)}`));
  if (changed.length)
    say(
      `${review ? `${review} lists` : 'Add --review FILE to list'} each of these values. limpet repair corrects the wrapper.`,
    );
  return run.isIncomplete() || changed.some(({ status }) => status !== 'repaired');
}

async function extract(path: string, named: string[], options: Options): Promise<void> {
  const { output, review } = options;
  const inputs = namedInputs(named);
  const wrapper = partToRun(await loadWrapper(path), options);
  if (output && review && resolve(output) === resolve(review))
    throw new InputError('--output and --review name the same file.');
  for (const file of [output, review]) await checkDistinct(file, [path, ...inputs]);
  const table = await openTable(columnsOf(wrapper, options), output, options.format);
  const reviewTable = review ? await openTable(REVIEW_COLUMNS, review) : undefined;
  const run = new Run(wrapper, options);
  for await (const reading of run.read(inputs)) {
    await table.add(rowsOf(wrapper, reading, options));
    await reviewTable?.add(reviewOf(wrapper, reading));
  }
  await reviewTable?.end();
  // A site that is down must not cost the user the last good file.
  if (output && run.main.records === 0) say(`There are no records, so ${output} was not written.`);
  else await table.end();
  const drift = summarize(run, options);
  process.exitCode = run.interrupted ? EXIT.interrupted : drift ? EXIT.drift : EXIT.ok;
}

export function define(command: Command): void {
  command
    .description('Write the records of each input, in the order given. A value in doubt is left empty.')
    .argument('<wrapper>', 'the wrapper file')
    .argument('[input...]', INPUTS_HELP)
    .addOption(
      new Option('-f, --format <format>', 'the format (default: by the name of --output, else csv)').choices(
        Object.keys(TABLE_FORMATS),
      ),
    )
    .option('-o, --output <file>', 'write here, and not to standard output')
    .option('--review <file>', 'list each repaired or withheld value here, with its candidates')
    .option('--no-provenance', 'leave out the source and status columns')
    .addHelpText(
      'after',
      `
Examples:
  limpet extract shop.json pages/ --output products.xlsx
  limpet extract shop.json https://example.org/list --follow --format jsonl

Exit status 1: a value was withheld, a required slot is missing, a column is empty
throughout, there are no records, an input failed, or paging broke off.`,
    )
    .action(extract);
  addRunOptions(command);
}
