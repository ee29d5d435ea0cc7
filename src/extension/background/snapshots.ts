import type { Page } from '../../engine/index.ts';
import { type Handlers, parseRequest, type Sender } from '../protocol/channel.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { TAB_MESSAGES } from '../protocol/to-background.ts';
import { SOLVER_MESSAGES, type SolverMessages } from '../protocol/to-solver.ts';
import { solve } from '../solver/index.ts';
import { readSnapshot } from '../solver/snapshot-page.ts';

const KEPT_FOR = 30_000;

interface Held {
  id: string;
  snapshot: Snapshot;
  page?: Promise<Page>;
  timer?: ReturnType<typeof setTimeout>;
}

/** Each frame's latest snapshot. It is never stored, and a frame whose snapshot has gone sends it again. */
const held = new Map<string, Held>();

const frameOf = ({ tab, frameId }: Sender): string => `${tab?.id} ${frameId}`;

function keep(frame: string, kept: Held): void {
  clearTimeout(held.get(frame)?.timer);
  kept.timer = setTimeout(() => held.delete(frame), KEPT_FOR);
  held.set(frame, kept);
}

export const snapshotHandlers: Handlers<Pick<typeof TAB_MESSAGES, 'snapshot' | 'solve'>> = {
  snapshot({ id, from, piece }, sender) {
    const kept = held.get(frameOf(sender));
    if (from === 0) keep(frameOf(sender), { id, snapshot: piece });
    else if (kept?.id === id && kept.snapshot.nodes.length === from) kept.snapshot.nodes.push(...piece.nodes);
  },
  async solve({ id, size, type, request }, sender) {
    const kept = held.get(frameOf(sender));
    if (kept?.id !== id || kept.snapshot.nodes.length !== size) return undefined;
    keep(frameOf(sender), kept);
    const parsed = parseRequest(SOLVER_MESSAGES, type, request);
    kept.page ??= readSnapshot(kept.snapshot);
    return { reply: await solve(await kept.page, type as keyof SolverMessages, parsed as never) };
  },
};
