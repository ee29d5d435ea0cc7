import type { Command } from 'commander';
import { count } from '../../text/phrases.ts';
import {
  type CheckOptions,
  type FileReport,
  failedReport,
  pageTroubles,
  type Report,
  reportOf,
  runCheck,
} from '../checking/check-wrapper.ts';
import { junitOf } from '../checking/junit.ts';
import { EXIT } from '../exit.ts';
import { checkDistinct, loadWrapper } from '../files.ts';
import { addRunOptions, INPUTS_HELP } from '../options.ts';
import { writeJson } from '../output.ts';
import { OutputFile } from '../output-file.ts';
import { listInputs } from '../reading/address-lists.ts';
import { DETAIL_HELP } from '../reading/details.ts';
import { namedInputs } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { describeHealth, titleOf } from '../tally.ts';
import { print, printTable, progress } from '../terminal.ts';
import { namesSeveral, openWrappers, WRAPPERS_HELP } from '../wrapper-folder.ts';

interface Options extends CheckOptions {
  json?: boolean;
  junit?: string;
}

interface Checked {
  reports: FileReport[];
  /** The exit status for the signal that stopped it, if one did. */
  interrupted?: number;
}

const brokenIn = ({ slots }: Report): Report['slots'] => slots.filter(({ status }) => status !== 'ok');

const adviceOn = (reports: Report[]): string =>
  reports.flatMap(brokenIn).length ? ' limpet repair shows the corrected selectors.' : '';

async function checkOne(file: string, named: string[], options: Options): Promise<Checked> {
  const wrapper = await loadWrapper(file);
  const pages = new Pages(options);
  const inputs = await listInputs(namedInputs(named, wrapper, options), pages, options);
  const run = await runCheck(wrapper, inputs, pages, options);
  const report = reportOf(run);
  if (options.json) await writeJson(report);
  else {
    printTable(report.slots.map((health) => [health.status, titleOf(health), describeHealth(health)]));
    print(`${report.healthy ? 'Healthy' : 'Needs attention'}: ${run.summary()}${adviceOn([report])}`);
  }
  return { reports: [{ file, ...report }], interrupted: run.interrupted };
}

function lineOf(report: FileReport): string[] {
  const { healthy, file, pages, records } = report;
  const slots = brokenIn(report).map(
    (health) => `${titleOf(health)}: ${health.status}.${health.cause ? ` ${health.cause}` : ''}`,
  );
  const troubles = [...slots, ...pageTroubles(report).slice(0, 1)].join(' ').replace(`${file}: `, '');
  return [healthy ? 'ok' : pages ? 'drift' : 'failed', file, pages ? String(records) : '', troubles];
}

async function checkSeveral(paths: string[], options: Options): Promise<Checked> {
  const { members, pages } = await openWrappers(paths, options);
  await checkDistinct(
    options.junit,
    members.map(({ file }) => file),
  );
  const reports: FileReport[] = [];
  let interrupted: number | undefined;
  for (const member of members) {
    const { file } = member;
    progress(`${reports.length + 1} of ${count(members.length, 'wrapper')}…`);
    if ('error' in member || interrupted) {
      const error = 'error' in member ? member.error : 'The check was stopped before it.';
      reports.push({ file, ...failedReport({ source: file, error }) });
      continue;
    }
    const { wrapper, address } = member;
    const run = await runCheck(wrapper, [address], pages, options);
    reports.push({ file, name: wrapper.name, address, ...reportOf(run) });
    interrupted = run.interrupted;
  }
  const due = reports.filter(({ healthy }) => !healthy).length;
  const all = count(reports.length, 'wrapper');
  if (options.json) await writeJson({ healthy: !due, wrappers: reports });
  else {
    printTable([['Status', 'Wrapper', 'Records', 'Trouble'], ...reports.map(lineOf)]);
    print(due ? `Needs attention: ${due} of ${all}.${adviceOn(reports)}` : `Healthy: ${all}.`);
  }
  return { reports, interrupted };
}

async function check(path: string, named: string[], options: Options): Promise<void> {
  const paths = [path, ...named];
  await checkDistinct(options.junit, [...paths, options.cookies]);
  const junit = options.junit ? await OutputFile.at(options.junit) : undefined;
  const { reports, interrupted } = await ((await namesSeveral(paths))
    ? checkSeveral(paths, options)
    : checkOne(path, named, options));
  await junit?.write(junitOf(reports));
  await junit?.close(true);
  process.exitCode = interrupted ?? (reports.every(({ healthy }) => healthy) ? EXIT.ok : EXIT.drift);
}

export function define(command: Command): void {
  command
    .description(
      'Report the health of each slot. A repaired slot is drift too: its stored selector has stopped working.',
    )
    .argument('<wrapper>', WRAPPERS_HELP)
    .argument('[input...]', INPUTS_HELP)
    .option('--json', 'print the report as JSON')
    .option('--junit <file>', 'also write it here as JUnit XML, for a CI server')
    .option('--detail <input...>', DETAIL_HELP)
    .addHelpText(
      'after',
      `
Examples:
  limpet check shop.json https://example.org/list --json
  limpet check wrappers/ --junit report.xml

Exit status 1: a slot is not ok, a list has shrunk, there are no records, or an input failed.`,
    )
    .action(check);
  addRunOptions(command);
}
