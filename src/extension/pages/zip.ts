import { type Unzipped, unzipSync, type Zippable, zipSync } from 'fflate/browser';

/**
 * Stands in for fflate's `zip` in the Excel writer. That one packs large files in workers made from blobs, which
 * Firefox forbids an extension, and then never calls back.
 */
export function zip(files: Zippable, done: (error: null, archive: Uint8Array) => void): void {
  done(null, zipSync(files));
}

/** The same, for the Excel reader. */
export function unzip(archive: Uint8Array, done: (error: null, files: Unzipped) => void): void {
  done(null, unzipSync(archive));
}

export * from 'fflate/browser';
