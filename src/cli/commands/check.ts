import type { Command } from 'commander';
import { InputError } from '../../common/errors.ts';
import { detailAddresses } from '../../crawl/addresses.ts';
import { extract } from '../../match/extract.ts';
import { EXIT } from '../exit.ts';
import { loadWrapper } from '../files.ts';
import { withLocale } from '../locale.ts';
import { addRunOptions, INPUTS_HELP, type RunOptions } from '../options.ts';
import { writeOut } from '../output.ts';
import { DETAIL_ABSENT, DETAIL_HELP, DETAIL_UNREAD, openDetails, type Sample } from '../reading/details.ts';
import { namedInputs } from '../reading/inputs.ts';
import { Run } from '../run.ts';
import { describeHealth, titleOf } from '../tally.ts';
import { print, say } from '../terminal.ts';

interface Options extends RunOptions {
  json?: boolean;
  detail?: string[];
}

function printReport(run: Run, healthy: boolean): void {
  const slots = run.health();
  const width = Math.max(...slots.map((health) => titleOf(health).length));
  for (const health of slots) {
    print(`${health.status.padEnd(9)}  ${titleOf(health).padEnd(width)}  ${describeHealth(health)}`);
  }
  const advice = slots.some(({ status }) => status !== 'ok') ? ' limpet repair shows the corrected selectors.' : '';
  print(`${healthy ? 'Healthy' : 'Needs attention'}: ${run.summary()}${advice}`);
}

async function check(path: string, named: string[], options: Options): Promise<void> {
  const inputs = namedInputs(named);
  const wrapper = withLocale(await loadWrapper(path), options.locale);
  if (options.detail && !wrapper.detail) throw new InputError(DETAIL_ABSENT);
  const run = new Run(wrapper, options);
  let sample: Sample | undefined;
  await run.read(inputs, ({ source, extraction, details }) => {
    if (!details && !sample?.addresses.length)
      sample = { start: source, addresses: detailAddresses(wrapper, extraction) };
  });
  if (wrapper.detail && !run.interrupted) {
    for await (const opened of openDetails(run.pages, options.detail, sample)) {
      run.addDetails({
        [opened.source]: 'error' in opened ? opened : extract(wrapper.detail.wrapper, opened.page, options),
      });
    }
    if (!run.detail?.pages) say(DETAIL_UNREAD);
  }
  const slots = run.health();
  const healthy = !run.interrupted && !run.isIncomplete() && slots.every(({ status }) => status === 'ok');
  const { main, detail, failures, ends } = run;
  const report = {
    healthy,
    pages: main.pages,
    detailPages: detail?.pages,
    records: main.records,
    repeats: run.repeats,
    slots,
    failures,
    paging: ends,
  };
  if (options.json) await writeOut(`${JSON.stringify(report, null, 2)}\n`);
  else printReport(run, healthy);
  process.exitCode = run.interrupted ?? (healthy ? EXIT.ok : EXIT.drift);
}

export function define(command: Command): void {
  command
    .description(
      'Report the health of each slot. A repaired slot is drift too: its stored selector has stopped working.',
    )
    .argument('<wrapper>', 'the wrapper file')
    .argument('[input...]', INPUTS_HELP)
    .option('--json', 'print the report as JSON')
    .option('--detail <input...>', DETAIL_HELP)
    .addHelpText(
      'after',
      `
Example:
  limpet check shop.json https://example.org/list --json

Exit status 1: a slot is not ok, there are no records, or an input failed.`,
    )
    .action(check);
  addRunOptions(command);
}
