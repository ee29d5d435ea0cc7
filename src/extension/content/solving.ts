import { pageDom } from '../../engine/page/dom.ts';
import type { Page } from '../../engine/page/page.ts';
import { createQueue } from '../labelling/queue.ts';
import { askBackground, UnreachableError } from '../protocol/index.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { Solve } from '../protocol/to-solver.ts';
import { inSlices, nextTurn } from '../snapshot/slices.ts';
import { takeSnapshot } from '../snapshot/take.ts';
import { indexSnapshot } from '../snapshot/tree.ts';

/** The page waits while a message is written, so a snapshot goes in pieces. */
const NODES_PER_PIECE = 4000;
/** The browser may stop the background at any moment, and its snapshots go with it. */
const TRIES = 4;

type Named = Snapshot & { id: string };

const snapshots = new WeakMap<Page, Named>();
const inTurn = createQueue();

/** The document as it is now, which `solveInBackground` can then be asked about. */
export async function readLive(document: Document, ignore?: Node): Promise<Page> {
  const { snapshot, originals } = await inSlices(takeSnapshot(document, ignore));
  const index = await inSlices(indexSnapshot(snapshot));
  const page = { ...index, url: snapshot.url, dom: pageDom(index, (source) => originals[source as number] as Node) };
  snapshots.set(page, { ...snapshot, id: crypto.getRandomValues(new Uint32Array(4)).join() });
  return page;
}

async function ask({ id, nodes, ...head }: Named, type: string, request: unknown) {
  for (let tries = 1; ; tries++) {
    try {
      const answer = await askBackground('solve', { id, size: nodes.length, type, request });
      // Reading a long reply has taken the page's time already.
      if (answer) return nextTurn().then(() => answer.reply);
      if (tries >= TRIES) throw new UnreachableError('Limpet was stopped while it read this page. Try again.');
      for (let from = 0; from < nodes.length; from += NODES_PER_PIECE) {
        const piece = { ...head, nodes: nodes.slice(from, from + NODES_PER_PIECE) };
        await askBackground('snapshot', { id, from, piece });
      }
    } catch (error) {
      if (tries >= TRIES || !(error instanceof UnreachableError)) throw error;
    }
  }
}

/** Has the background run the engine. It holds one snapshot for this frame, so the questions take turns. */
export const solveInBackground: Solve<Page> = (page, type, request) =>
  inTurn(() => ask(snapshots.get(page) as Named, type, request)) as never;
