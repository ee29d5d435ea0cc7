import type { Task } from '../../common/task.ts';
import type { Page, Target } from '../../page/page.ts';

/** A document and how it is shown: a live page shows itself, and the viewer shows a copy. */
export interface Stage {
  /** The document as it is now. */
  read(): Promise<Page>;
  /** What a node on screen stands for. */
  sourceOf(page: Page, shown: Node): Target | undefined;
  shownAs(page: Page, target: Target): Node | undefined;
  /** The tag or attribute that an element on screen stands for. */
  nameOf(shown: Element): string;
  /** Calls the listener whenever the document changes, saying whether its content did or only its looks. */
  onChange(listener: (isContent: boolean) => void, signal: AbortSignal): void;
}

/** Well under the 50 ms at which a task counts as long, since a step may overrun it. */
const SLICE = 8;

/** A turn of the event loop that, unlike a timer's, is not throttled in a background tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs an engine task to its end, and gives the page its turn between slices. */
export async function inSlices<Result>(task: Task<Result>): Promise<Result> {
  for (;;) {
    await nextTurn();
    for (const end = performance.now() + SLICE; performance.now() < end; ) {
      const step = task.next();
      if (step.done) return step.value;
    }
  }
}

/** Runs a job once, `delay` after a change, however many more changes come before it ends. */
export function afterChanges(stage: Stage, delay: number, job: () => Promise<unknown>, signal: AbortSignal): void {
  let state: 'idle' | 'due' | 'running' | 'stale' = 'idle';
  async function run(): Promise<void> {
    state = 'running';
    if (!signal.aborted) await job().catch(() => {});
    const isStale = state !== 'running';
    state = 'idle';
    if (isStale) changed();
  }
  function changed(): void {
    if (state === 'idle') window.setTimeout(run, delay);
    state = state === 'idle' || state === 'due' ? 'due' : 'stale';
  }
  stage.onChange(changed, signal);
}
