import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../common/errors.ts';
import { reviewInRun } from '../../crawl/report.ts';
import {
  childListsOf,
  columnsOf,
  REVIEW_COLUMNS,
  type Reading,
  reviewOf,
  rowsOf,
  TABLE_FORMATS,
} from '../../export/index.ts';
import { NEXT_SLOT, type Wrapper } from '../../wrapper/index.ts';
import { EXIT } from '../exit.ts';
import { checkDistinct, loadWrapper } from '../files.ts';
import { withLocale } from '../locale.ts';
import type { OutputOptions } from '../monitoring/rows-output.ts';
import { openRowsOutput } from '../monitoring/rows-output.ts';
import { addRunOptions, addText, INPUTS_HELP, type RunOptions } from '../options.ts';
import { formatOf, openTable } from '../output.ts';
import { OutputFile, partialPathOf } from '../output-file.ts';
import { listInputs } from '../reading/address-lists.ts';
import { namedInputs, nameOf } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { ResumeFile } from '../resume-file.ts';
import { Run } from '../run.ts';
import { describeHealth, titleOf } from '../tally.ts';
import { say } from '../terminal.ts';

interface Options extends RunOptions, OutputOptions {
  review?: string;
  resume?: boolean;
}

/** What "load more" or scrolling brings is part of the page that was named. */
const growsInBrowser = ({ paging }: Wrapper, { browser }: Options): boolean =>
  Boolean(browser && paging && paging.kind !== 'next');

/** Without --follow there is no use in looking for Next, and the detail columns would stand empty. */
function partToRun(wrapper: Wrapper, options: Options): Wrapper {
  const { follow } = options;
  const { paging, detail, starts, ...own } = wrapper;
  if (!follow && growsInBrowser(wrapper, options)) return { ...own, paging };
  const links = [starts && 'several starts', paging && 'a Next link', detail && 'detail pages']
    .filter(Boolean)
    .join(' and ');
  if (follow && !links) say('The wrapper has no Next link and no detail pages, so there is nothing to follow.');
  if (!follow && links) say(`The wrapper has ${links}. Add --follow to go beyond the pages named.`);
  return follow ? wrapper : own;
}

/** Says what becomes of the child lists that get no rows of their own. */
function explainChildLists(wrapper: Wrapper, { child, output, format = formatOf(output) }: Options): void {
  const others = childListsOf(wrapper).filter((name) => name !== child);
  if (child && others.length) say(`With --child ${child}, the output leaves out ${others.join(', ')}.`);
  else if (others.length > 1 && !format.startsWith('json'))
    say(`The lists ${others.join(', ')} each stand in one cell, as JSON. Add --child NAME for the rows of one.`);
}

/** Prints the summary, and returns whether there was drift. A repaired value is none, and Next is judged by the ending. */
function summarize(run: Run, review: string | undefined): boolean {
  const changed = run
    .health()
    .filter(({ status, name }) => status !== 'ok' && !(name === NEXT_SLOT && status === 'missing'));
  say(run.summary(), ...changed.map((health) => `  ${titleOf(health)}: ${describeHealth(health)}`));
  if (changed.length)
    say(
      `${review ? `${review} lists` : 'Add --review FILE to list'} each of these values. limpet repair corrects the wrapper.`,
    );
  return run.isIncomplete() || changed.some(({ name, status }) => status !== 'repaired' && name !== NEXT_SLOT);
}

/** A run that follows links into a file keeps what it reads, so that it can be resumed. */
async function openResumeFile(
  inputs: string[],
  wrapper: Wrapper,
  { follow, output, resume }: Options,
): Promise<ResumeFile | undefined> {
  const isKept = follow && output && (await OutputFile.at(output)).isRegular;
  if (resume && !isKept) throw new InputError('--resume needs --follow, and the --output of the run to go on with.');
  if (!isKept) return undefined;
  const file = new ResumeFile(output, { inputs: inputs.map(nameOf), columns: columnsOf(wrapper) });
  if (!resume) return file;
  await file.load();
  say(
    file.hasEntries
      ? `Resuming the run in ${file.path}.`
      : `There is no run to resume in ${file.path}, so this is a new one.`,
  );
  return file;
}

function settleResumeFile(file: ResumeFile, run: Run, { output = '', resume }: Options): void {
  const hasMore = run.isCutShort() || run.ends.some(({ ending }) => ending === 'limit');
  if (resume && !run.isCutShort()) rmSync(partialPathOf(output), { force: true });
  if (!hasMore && (resume || !run.failedDetails)) file.remove();
  else if (file.hasEntries)
    say(
      `Add --resume to ${hasMore ? 'go on from there' : 'try the failed pages again'}. What was read is kept in ${file.path}.`,
    );
}

async function extract(path: string, named: string[], given: Options): Promise<void> {
  const { output, review } = given;
  const stored = withLocale(await loadWrapper(path), given.locale);
  const wrapper = partToRun(stored, given);
  const options = { ...given, follow: given.follow || growsInBrowser(wrapper, given) };
  const inputs = namedInputs(named, wrapper, options);
  if (output && review && resolve(output) === resolve(review))
    throw new InputError('--output and --review name the same file.');
  const sources = [...inputs, ...(options.urls ?? [])];
  await checkDistinct(output, [path, ...sources, options.cookies, options.append ? undefined : options.since]);
  await checkDistinct(review, [path, ...sources, options.cookies, options.since]);
  const table = await openRowsOutput(wrapper, options);
  explainChildLists(wrapper, options);
  const reviewTable = review ? await openTable(REVIEW_COLUMNS, review) : undefined;
  const resumeFile = await openResumeFile(sources, wrapper, options);
  const pages = new Pages(options);
  const run = new Run(wrapper, pages, options);
  async function write(reading: Reading, row: number): Promise<void> {
    await table.add(rowsOf(wrapper, reading));
    await reviewTable?.add(options.follow ? reviewInRun(wrapper, reading, row) : reviewOf(wrapper, reading));
  }
  await run.read(
    await listInputs(inputs, pages, options),
    write,
    resumeFile && ((input) => resumeFile.storeFor(input)),
  );

  const isUnfollowed = (stored.paging && !wrapper.paging) || (stored.starts && !wrapper.starts);
  const changes = await table.compare?.(run.gap() ?? (isUnfollowed ? 'only --follow reads the whole list' : undefined));
  // A site that is down must not cost the user the last good file.
  const isEmpty = output && run.main.records === 0;
  const written = isEmpty ? output : await table.end(!run.isCutShort());
  const drift = summarize(run, await reviewTable?.end(!run.isCutShort()));
  say(...(changes ?? []));
  if (isEmpty) say(`There are no records, so ${output} was not written.`);
  else if (written !== output)
    say(`The run was cut short, so ${output} is as it was. The rows that were read are in ${written}.`);
  if (resumeFile) settleResumeFile(resumeFile, run, options);
  process.exitCode = run.interrupted ?? (drift ? EXIT.drift : EXIT.ok);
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
    .option('--child <list>', 'of several child lists, the one whose records become the table’s rows')
    .option('--review <file>', 'list each repaired or withheld value and each skipped row here')
    .option('--resume', 'go on with the --follow run that was writing this --output')
    .option('--no-provenance', 'leave out the source and status columns')
    .optionsGroup('Monitoring:')
    .option('--since <table>', 'write only the rows that differ from this earlier output: new, changed or gone')
    .option('--key <column>', 'the column that says which row is which; may be repeated', addText)
    .option('--append', 'add the rows to --output, each with the time')
    .option('--time', 'add a read_at column')
    .addHelpText(
      'after',
      `
Examples:
  limpet extract shop.json pages/ --output products.xlsx
  limpet extract shop.json https://example.org/list --follow --format jsonl
  limpet extract shop.json https://example.org/list --since monday.csv --key link

Exit status 1: a value was withheld, a skipped row may be a record, a required slot is
missing, a column is empty throughout, there are no records, an input failed, or paging
broke off.`,
    )
    .action(extract);
  addRunOptions(command);
}
