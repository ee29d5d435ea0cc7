import type { Command } from 'commander';
import { InputError } from '../../common/errors.ts';
import { count } from '../../text/phrases.ts';
import { EXIT } from '../exit.ts';
import { loadWrapper, STANDARD_INPUT } from '../files.ts';
import { addPair } from '../learning/pairs.ts';
import { addInputOptions, INPUTS_HELP } from '../options.ts';
import { writeJson } from '../output.ts';
import { listInputs } from '../reading/address-lists.ts';
import { DETAIL_HELP } from '../reading/details.ts';
import { namedInputs } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { emptyReport, type RepairOptions, type RepairReport, repairWrapper } from '../repairing/repair-wrapper.ts';
import { type VerdictOptions, Verdicts } from '../repairing/verdicts.ts';
import { print, say } from '../terminal.ts';
import { namesSeveral, openWrappers, WRAPPERS_HELP } from '../wrapper-folder.ts';

type Options = RepairOptions & VerdictOptions;

/** Whether the file, as it now stands, reads every page well. */
const isHealthy = ({ slots, failures, saved }: RepairReport): boolean =>
  !failures.length && slots.every(({ corrected }) => corrected && saved);

function asJson(report: RepairReport): object {
  const slots = report.slots.map((finding) => ({
    ...finding,
    candidates: finding.candidates.map(({ choice: _, ...candidate }) => candidate),
  }));
  return { healthy: isHealthy(report), ...report, slots };
}

function summaryOf({ file, saved, pages, slots, failures }: RepairReport, { verdicts }: Options): string[] {
  const left = slots.filter(({ corrected }) => !corrected);
  const repairs = count(slots.length - left.length, 'repair');
  const open = !verdicts.asks && left.find(({ status, candidates }) => status === 'uncertain' && candidates.length);
  const advice = open
    ? ` Choose a candidate with --write --accept "${open.name}=1", or with --write on a terminal.`
    : left.some(({ text }) => text)
      ? ` If a withheld text stands for no value, say so with limpet learn PAGE --add-to ${file} --non-value SLOT=TEXT --output ${file}.`
      : '';
  return [
    slots.length > left.length
      ? saved
        ? `Saved ${repairs} to ${file}.`
        : `${repairs} can be saved with --write. Nothing was changed.`
      : saved && `Saved your answers to ${file}.`,
    left.length && `Still broken: ${count(left.length, 'slot')}.${advice}`,
    failures.length && `${count(failures.length, 'page')} failed.`,
    pages && !slots.length && `Every slot is ok on ${count(pages, 'page')}.`,
  ].filter((line) => typeof line === 'string');
}

async function repairOne(file: string, named: string[], options: Options): Promise<RepairReport[]> {
  if (options.write && file === STANDARD_INPUT) throw new InputError('--write needs the wrapper in a file.');
  const wrapper = await loadWrapper(file);
  const pages = new Pages(options);
  const inputs = await listInputs(options.detail ? named : namedInputs(named, wrapper, options), pages, options);
  const report = await repairWrapper({ file, wrapper }, inputs, pages, options);
  if (options.json) await writeJson(asJson(report));
  options.show(...summaryOf(report, options));
  const [unused] = options.verdicts.unused;
  if (unused && !report.failures.length)
    throw new InputError(`Nothing named "${unused}" is broken, so it has no candidate to accept or reject.`);
  return [report];
}

async function repairSeveral(paths: string[], options: Options): Promise<RepairReport[]> {
  if (options.verdicts.unused.length) throw new InputError('--accept and --reject need a single wrapper.');
  const { members, pages } = await openWrappers(paths, options);
  const reports: RepairReport[] = [];
  for (const member of members) {
    const { file } = member;
    if ('error' in member) {
      say(`${file}: ${member.error}`);
      reports.push({ ...emptyReport(file), failures: [{ source: file, error: member.error }] });
      continue;
    }
    const report = await repairWrapper(member, [member.address], pages, options);
    if (report.slots.length || report.failures.length)
      options.show(`${file}: ${summaryOf(report, options).join(' ')}`, '');
    reports.push(report);
  }
  const due = reports.filter((report) => !isHealthy(report)).map(({ file }) => file);
  const saved = reports.filter((report) => report.saved).length;
  if (options.json) await writeJson({ healthy: !due.length, wrappers: reports.map(asJson) });
  options.show(
    `${count(reports.length, 'wrapper')} tried, ${saved} changed.${due.length ? ` Needs attention: ${due.join(', ')}` : ''}`,
  );
  return reports;
}

async function repair(path: string, named: string[], given: Omit<Options, 'verdicts' | 'show'>): Promise<void> {
  const options = { ...given, verdicts: new Verdicts(given), show: given.json ? () => {} : print };
  const paths = [path, ...named];
  const reports = await ((await namesSeveral(paths)) ? repairSeveral(paths, options) : repairOne(path, named, options));
  process.exitCode = reports.every(isHealthy) ? EXIT.ok : EXIT.drift;
}

export function define(command: Command): void {
  command
    .description(
      'Show the old and the corrected selector of each broken slot, with the reasons. The old layout keeps working.',
    )
    .argument('<wrapper>', WRAPPERS_HELP)
    .argument('[input...]', INPUTS_HELP)
    .option('--write', 'save the clear repairs, and on a terminal ask about the others')
    .option('--accept <slot=candidate>', 'take a candidate, by its number, selector or value; may be repeated', addPair)
    .option('--reject <slot=candidate>', 'never propose a candidate again; may be repeated', addPair)
    .option('--json', 'print the report as JSON')
    .option('--detail <input...>', DETAIL_HELP)
    .addHelpText(
      'after',
      `
Examples:
  limpet repair wrappers/ --write
  limpet repair shop.json https://example.org/list --write --accept price=2

Exit status 1: a wrapper file still needs a repair, or an input failed.`,
    )
    .action(repair);
  addInputOptions(command);
}
