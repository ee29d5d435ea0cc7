import { closeSync, createReadStream, existsSync, ftruncateSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { InputError } from '../common/errors.ts';
import { digest } from '../crawl/digest.ts';
import type { Batch, RunStore } from '../crawl/store.ts';
import type { Detail } from '../export/index.ts';
import { about } from './files.ts';

/** What a run must share with the one that it resumes. */
export interface RunHead {
  inputs: string[];
  columns: string[];
}

/** The lines that follow the head. */
type Entry = { input: string; batch: Batch } | { address: string; detail: Detail };
type Span = [offset: number, length: number];

const FORMAT = 'limpet-resume 1';

/** Everything that a run has read, as JSON Lines beside its output. Only the places of the lines are held in memory. */
export class ResumeFile {
  readonly path: string;
  readonly #head: string;
  readonly #batches = new Map<string, Span[]>();
  /** By the digest of their address. */
  readonly #details = new Map<number, Span>();
  #file?: number;
  #size = 0;

  constructor(output: string, head: RunHead) {
    this.path = `${output}.resume`;
    this.#head = JSON.stringify({ format: FORMAT, ...head });
  }

  get hasEntries(): boolean {
    return this.#batches.size > 0;
  }

  /** Takes up the file of an earlier run, if there is one. */
  async load(): Promise<void> {
    if (!existsSync(this.path)) return;
    await about(this.path, async () => {
      for await (const line of createInterface(createReadStream(this.path))) {
        if (!this.#size) this.#checkHead(line);
        // A run that was killed may have left half a line.
        else if (!this.#index(parse(line), Buffer.byteLength(line))) break;
        this.#size += Buffer.byteLength(line) + 1;
      }
      this.#file = openSync(this.path, 'r+');
      ftruncateSync(this.#file, this.#size);
      if (this.#size) writeSync(this.#file, '\n', this.#size - 1);
    });
  }

  storeFor(input: string): RunStore {
    const read = <Kind extends Entry>(span: Span): Kind => {
      const bytes = Buffer.alloc(span[1]);
      readSync(this.#file as number, bytes, { position: span[0] });
      return JSON.parse(bytes.toString());
    };
    const spans = this.#batches.get(input)?.slice() ?? [];
    return {
      *batches() {
        for (const span of spans) yield read<Entry & { batch: Batch }>(span).batch;
      },
      addBatch: (batch) => this.#add({ input, batch }),
      detail: (address) => {
        const span = this.#details.get(digest(address));
        return span && read<Entry & { detail: Detail }>(span).detail;
      },
      addDetail: (address, detail) => this.#add({ address, detail }),
    };
  }

  remove(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    rmSync(this.path, { force: true });
  }

  #checkHead(line: string): void {
    if (line === this.#head) return;
    const { format, inputs } = (parse(line) ?? {}) as Partial<RunHead> & { format?: string };
    const other =
      JSON.stringify(inputs) === JSON.stringify(JSON.parse(this.#head).inputs)
        ? 'with other columns'
        : `from ${inputs}`;
    throw new InputError(
      `${format === FORMAT ? `This is a run ${other}` : 'This is not a run of Limpet’s'}. Leave out --resume to start a new one.`,
    );
  }

  #index(entry: Entry | undefined, length: number): boolean {
    if (entry && 'batch' in entry) {
      if (!this.#batches.has(entry.input)) this.#batches.set(entry.input, []);
      this.#batches.get(entry.input)?.push([this.#size, length]);
    } else if (entry) this.#details.set(digest(entry.address), [this.#size, length]);
    return entry !== undefined;
  }

  #add(entry: Entry): Promise<void> {
    return about(this.path, async () => {
      if (this.#file === undefined) {
        // A new file, since another run may still be writing the old one.
        rmSync(this.path, { force: true });
        this.#file = openSync(this.path, 'wx+');
      }
      if (!this.#size) this.#write(this.#head);
      const line = JSON.stringify(entry);
      this.#index(entry, Buffer.byteLength(line));
      this.#write(line);
    });
  }

  #write(line: string): void {
    this.#size += writeSync(this.#file as number, `${line}\n`, this.#size);
  }
}

function parse(line: string): Entry | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
