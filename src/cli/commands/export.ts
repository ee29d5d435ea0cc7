import { type Command, Option } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { EXPORT_TARGETS, type ExportTargetName, exportWrapper } from '../../export/index.ts';
import { about, checkDistinct, loadWrapper } from '../files.ts';
import { webAddress } from '../options.ts';
import { writeOut } from '../output.ts';
import { say } from '../terminal.ts';

interface Options {
  to: ExportTargetName;
  output?: string;
  url?: string;
}

async function exportTo(path: string, { to, output, url }: Options): Promise<void> {
  await checkDistinct(output, [path]);
  const { text, notes } = exportWrapper(await loadWrapper(path), to, { url });
  await (output ? about(output, () => writeFileAtomic(output, text)) : writeOut(text));
  say(...notes.map((note) => `Note: ${note}`));
}

export function define(command: Command): void {
  command
    .description(
      'Write the wrapper as another tool’s scraper. What that tool cannot express is noted on standard error.',
    )
    .argument('<wrapper>', 'the wrapper file')
    .addOption(new Option('--to <target>', 'the tool').choices(Object.keys(EXPORT_TARGETS)).makeOptionMandatory())
    .option('-o, --output <file>', 'write here, and not to standard output')
    .option('--url <address>', 'where the scraper starts (default: where the wrapper was labelled)', webAddress)
    .addHelpText('after', '\nExample:\n  limpet export shop.json --to scrapy --output shop_spider.py')
    .action(exportTo);
}
