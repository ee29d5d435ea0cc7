import { InputError } from '../common/errors.ts';
import { LIMITS } from '../wrapper/index.ts';

/** Enforces the limits while a parser runs. By the time of indexing, time or memory would already be spent. */
export class Bounds {
  private depth = 0;
  private nodes = 0;

  add(nodes = 1): void {
    this.nodes += nodes;
    if (this.nodes > LIMITS.nodes) throw new InputError(`The document is over the limit of ${LIMITS.nodes} nodes.`);
  }

  enter(): void {
    if (++this.depth > LIMITS.depth) {
      throw new InputError(`The document is nested deeper than the limit of ${LIMITS.depth} levels.`);
    }
  }

  leave(): void {
    this.depth--;
  }
}

export function checkSize(bytes: number, limit: number = LIMITS.documentBytes, what = 'a document'): void {
  if (bytes > limit) throw new InputError(`This is over the limit of ${limit / 1e6} MB for ${what}.`);
}
