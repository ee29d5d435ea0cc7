import { useEffect, useState } from 'preact/hooks';
import { askBackground } from '../../protocol/index.ts';
import type { Collection } from '../../protocol/runs.ts';

/** In milliseconds, while a run is going on and while none is. */
const REFRESH = { running: 400, idle: 3000 };

/** The stored runs, newest first and kept up to date. */
export function useRuns(): { runs?: Collection[]; reloadRuns(): Promise<void> } {
  const [runs, setRuns] = useState<Collection[]>();
  const reloadRuns = async (): Promise<void> => setRuns(await askBackground('runs', {}));
  const isRunning = runs?.some(({ ending }) => !ending);
  useEffect(() => {
    // A background that was stopped answers the next time.
    const refresh = () => reloadRuns().catch(() => {});
    void refresh();
    const timer = window.setInterval(refresh, isRunning ? REFRESH.running : REFRESH.idle);
    return () => window.clearInterval(timer);
  }, [isRunning]);
  return { runs, reloadRuns };
}
