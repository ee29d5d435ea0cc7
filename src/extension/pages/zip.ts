import { type Zippable, zipSync } from 'fflate/browser';

/**
 * Stands in for fflate's `zip` in the Excel writer. That one packs large files in workers made from blobs, which
 * Firefox forbids an extension, and then never calls back.
 */
export function zip(files: Zippable, done: (error: null, archive: Uint8Array) => void): void {
  done(null, zipSync(files));
}

export * from 'fflate/browser';
