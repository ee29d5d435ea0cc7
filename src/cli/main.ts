#!/usr/bin/env node
import { EXIT } from './exit.ts';
import { runProgram } from './program.ts';
import { noteOutputClosed, say } from './terminal.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return noteOutputClosed();
  say(`limpet: The output cannot be written: ${error.message}`);
  process.exit(EXIT.badCall);
});
// With nobody to read the messages, the exit status is all that is left.
process.stderr.on('error', () => {});

await runProgram(process.argv.slice(2));
// A crawler or a thread may still be waiting for work, so the process ends once its output has left.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
);
process.exit();
