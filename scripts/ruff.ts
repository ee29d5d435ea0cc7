import { setFlagsFromString } from 'node:v8';
import type { Diagnostic } from '@astral-sh/ruff-wasm-nodejs';

// V8 would spend five seconds optimising WebAssembly that runs for a tenth of one.
setFlagsFromString('--liftoff-only');
const { PositionEncoding, Workspace } = await import('@astral-sh/ruff-wasm-nodejs');

const ruff = new Workspace(
  { 'line-length': 120, 'target-version': 'py38', lint: { select: ['E', 'F', 'W', 'B', 'I'] } },
  PositionEncoding.Utf16,
);

export const format = (source: string): string => ruff.format(source);

/** Each as `LINE: CODE message`. */
export const findFaults = (source: string): string[] =>
  ruff
    .check(source)
    .map(({ start_location, code, message }: Diagnostic) => `${start_location.row}: ${code} ${message}`);
