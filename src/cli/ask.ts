import { createInterface } from 'node:readline/promises';
import { EXIT } from './exit.ts';

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks until the answer is one of `answers`. Enter and Ctrl-D give an empty one. */
export async function ask(question: string, answers: string[]): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  terminal.once('SIGINT', () => {
    process.stderr.write('\n');
    process.exit(EXIT.interrupted);
  });
  try {
    for (;;) {
      const answer = (await Promise.race([terminal.question(question).catch(() => ''), closed])).trim().toLowerCase();
      if (!answer || answers.includes(answer)) return answer;
    }
  } finally {
    terminal.close();
  }
}

export const numbersUpTo = (last: number): string[] => Array.from({ length: last }, (_, at) => String(at + 1));
