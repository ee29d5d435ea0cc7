import { workerData } from 'node:worker_threads';
import type { Reading } from '../../export/index.ts';
import { extract } from '../../match/extract.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import type { RunOptions } from '../options.ts';
import { type Failure, failureOf, openFile } from './inputs.ts';

export interface WorkerSetup {
  wrapper: Wrapper;
  options: RunOptions;
}

// The pool puts its own data first.
const [, { wrapper, options }] = workerData as [unknown, WorkerSetup];

export default async function readFile(source: string): Promise<Reading | Failure> {
  try {
    return { source, extraction: extract(wrapper, await openFile(source, options), options) };
  } catch (error) {
    return failureOf(source, error);
  }
}
