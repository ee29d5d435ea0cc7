import type { Wrapper } from '../../wrapper/index.ts';

/** One export under way. */
export interface Job {
  wrapper: Wrapper;
  /** The page to start from. */
  url: string;
  /** The wrapper's name, fit for a file or an identifier. */
  slug: string;
  /** What the target cannot express. */
  notes: Set<string>;
}

export interface ExportTarget {
  title: string;
  /** Follows the wrapper's name in the file's. */
  suffix: string;
  mediaType: string;
  /** The others leave a JSON slot out, with a note. */
  readsJson?: true;
  write(job: Job): string;
}

export const printJson = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;
