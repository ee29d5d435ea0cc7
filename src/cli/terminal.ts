/** Control codes can rewrite the screen or set the clipboard, and direction overrides can disguise a line. */
const UNSAFE = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\x1b[K';
const PROGRESS_MS = process.stderr.isTTY ? 100 : 10_000;

const closing = new AbortController();
/** Aborted when the reader of standard output has left early, as `head` does. That is no error. */
export const outputClosed: AbortSignal = closing.signal;
export const noteOutputClosed = (): void => closing.abort();

let progressAt = Date.now();
let progressIsShown = false;

/** Spells out control codes, in a way that is also valid inside JSON and JavaScript strings. */
export function forTerminal(text: string): string {
  return text.replace(UNSAFE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A line break inside a line would let a page's text pass for one of Limpet's lines. */
const asLines = (lines: string[]): string =>
  lines.map((line) => `${forTerminal(line.replace(/\r?\n/g, ' '))}\n`).join('');

export function clearProgress(): void {
  if (progressIsShown) process.stderr.write(CLEAR_LINE);
  progressIsShown = false;
}

/** Writes messages, to standard error. */
export function say(...lines: string[]): void {
  clearProgress();
  process.stderr.write(asLines(lines));
}

/** Writes a report, to standard output. */
export function print(...lines: string[]): void {
  clearProgress();
  process.stdout.write(asLines(lines));
}

/** Writes a report in columns. */
export function printTable(rows: string[][]): void {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  print(
    ...rows.map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    ),
  );
}

/** One line that a terminal overwrites. A log gets a line now and then. */
export function progress(line: string): void {
  if (Date.now() - progressAt < PROGRESS_MS) return;
  progressAt = Date.now();
  progressIsShown = Boolean(process.stderr.isTTY);
  process.stderr.write(progressIsShown ? CLEAR_LINE + line : `${line}\n`);
}
