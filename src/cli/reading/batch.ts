import { Readable } from 'node:stream';
import type { Tinypool } from 'tinypool';
import type { Reading } from '../../export/index.ts';
import { extract } from '../../match/extract.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { STANDARD_INPUT } from '../files.ts';
import type { RunOptions } from '../options.ts';
import type { Input } from './inputs.ts';
import { expandInputs, type Failure, failureOf, isUrl, nameOf } from './inputs.ts';
import type { Pages } from './pages.ts';
import type { WorkerSetup } from './worker.ts';

/** A few files are read sooner than threads start. */
const FILES_BEFORE_THREADS = 20;
/** Enough to keep each thread busy behind one slow page, and few enough to keep memory flat. */
const QUEUED_PER_JOB = 8;

async function startPool(workerData: WorkerSetup): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const filename = new URL('./worker.js', import.meta.url).href;
  const { jobs } = workerData.options;
  return new Tinypool({ filename, workerData, minThreads: jobs, maxThreads: jobs, concurrentTasksPerWorker: 2 });
}

/** Reads each input by itself, on all cores, and yields them in the order given. */
export async function* readBatch(
  wrapper: Wrapper,
  inputs: Input[],
  pages: Pages,
  options: RunOptions,
): AsyncGenerator<Reading | Failure> {
  let pool: Promise<Tinypool> | undefined;
  let files = 0;

  async function read(input: Input): Promise<Reading | Failure> {
    if (typeof input !== 'string') return input;
    try {
      const isFile = !isUrl(input) && input !== STANDARD_INPUT;
      if (isFile && options.jobs > 1 && ++files > FILES_BEFORE_THREADS) {
        pool ??= startPool({ wrapper, options });
        return await (await pool).run(input);
      }
      return { source: nameOf(input), extraction: extract(wrapper, await pages.open(input), options) };
    } catch (error) {
      return failureOf(input, error);
    }
  }

  try {
    yield* Readable.from(expandInputs(inputs, pages.takesJson)).map(read, {
      concurrency: options.jobs * QUEUED_PER_JOB,
    });
  } finally {
    await (await pool)?.destroy();
  }
}
