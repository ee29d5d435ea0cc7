import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { EXIT } from './exit.ts';
import { forTerminal, say } from './terminal.ts';

interface Subcommand {
  summary: string;
  /** Only the command that is called is loaded, which keeps `limpet --help` quick. */
  load(): Promise<{ define(command: Command): void }>;
}

const COMMANDS: Record<string, Subcommand> = {
  learn: {
    summary: 'make a wrapper from example values, selectors or a CSV file',
    load: () => import('./commands/learn.ts'),
  },
  extract: { summary: 'write the records of files, folders and URLs', load: () => import('./commands/extract.ts') },
  check: { summary: 'report the health of each slot, for cron and CI', load: () => import('./commands/check.ts') },
  repair: {
    summary: 'show corrected selectors for a changed page, and save them',
    load: () => import('./commands/repair.ts'),
  },
  relocate: {
    summary: 'correct your own CSS or XPath selectors for a changed page',
    load: () => import('./commands/relocate.ts'),
  },
  export: { summary: 'write a wrapper for another tool, such as Scrapy', load: () => import('./commands/export.ts') },
};

const AFTER_HELP = `
Examples:
  limpet learn mug.html --example title="Blue Mug" price="€12.50" --output shop.json
  limpet extract shop.json pages/ --output products.csv
  limpet check shop.json https://example.org/mug

Exit status: 0 when all is well, 1 for drift or a failed input, 2 for a bad call or wrapper.`;

async function dispatch(args: string[]): Promise<void> {
  const program = new Command('limpet')
    .description('Extract records from HTML, XML, JSON and mail, and repair the selectors when a page changes.')
    .version(createRequire(import.meta.url)('limpet/package.json').version)
    .addHelpText('after', AFTER_HELP)
    .showHelpAfterError('Add --help to see the options.')
    .configureOutput({ outputError: (text, write) => write(forTerminal(text)) })
    .exitOverride();
  const called = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name === called) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

/** Does what the arguments say, and sets `process.exitCode`. */
export async function runProgram(args: string[]): Promise<void> {
  try {
    await dispatch(args);
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.badCall;
    const { name, message, stack = message } = error as Error;
    if (name === 'InputError') say(`limpet: ${message}`);
    else if (!(error instanceof CommanderError)) say('limpet: This is a fault in Limpet.', ...stack.split('\n'));
  }
}
