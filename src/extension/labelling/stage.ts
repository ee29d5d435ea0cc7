import type { Page, Target } from '../../engine/index.ts';
import type { Solve } from '../protocol/to-solver.ts';

/** A document and how it is shown: a live page shows itself, and the viewer shows a copy. */
export interface Stage {
  /** The document as it is now. */
  read(): Promise<Page>;
  /** Asks the engine about a page that `read` gave, however the document has changed since. */
  solve: Solve<Page>;
  /** What a node on screen stands for. */
  sourceOf(page: Page, shown: Node): Target | undefined;
  shownAs(page: Page, target: Target): Node | undefined;
  /** The tag or attribute that an element on screen stands for. */
  nameOf(shown: Element): string;
  /** Calls the listener whenever the document changes, saying whether its content did or only its looks. */
  onChange(listener: (isContent: boolean) => void, signal: AbortSignal): void;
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
