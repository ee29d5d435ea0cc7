import type { Task } from '../../engine/task.ts';

/** Well under the 50 ms at which a task counts as long, since a step may overrun it. */
const SLICE = 12;

/** A turn of the event loop that, unlike a timer's, is not throttled in a background tab. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs a task to its end, and gives the rest of its thread a turn between slices. */
export async function inSlices<Result>(task: Task<Result>): Promise<Result> {
  for (;;) {
    await nextTurn();
    for (const end = performance.now() + SLICE; performance.now() < end; ) {
      const step = task.next();
      if (step.done) return step.value;
    }
  }
}
