import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explain } from '../../../crawl/ending.ts';
import { describeProgress } from '../../../crawl/report.ts';
import type { Reading } from '../../../export/index.ts';
import { askBackground } from '../../protocol/index.ts';
import { type Collection, isSuccess } from '../../protocol/runs.ts';
import { Button, Notice } from '../../ui/index.ts';
import type { Run } from './activity.tsx';
import { Data } from './data.tsx';

interface CollectionProps {
  collection: Collection;
  run: Run;
  reloadRuns(): Promise<void>;
  /** What can be done about the way that it ended. */
  remedy?: ComponentChildren;
}

export const hostsOf = (sites: string[]): string => sites.map((site) => new URL(site).hostname).join(' and ');

function Progress({ collection, run, reloadRuns }: CollectionProps) {
  const { id, pages, limit, waitingFor, sites, note, resumed } = collection;
  const stop = () => run(() => askBackground('stopRun', { id }).then(reloadRuns));
  const usual = `${resumed ?? 'The run goes on for as long as its tab is open.'} Stop keeps what was read.`;
  return (
    <div class="card stack progress">
      <div class="row">
        <div class="grow" role="status">
          <strong>
            Collecting: page {Math.max(pages, 1)} of at most {limit}
          </strong>
          <p class="tally">{describeProgress(collection)}</p>
        </div>
        <Button icon="pause" onClick={stop}>
          Stop
        </Button>
      </div>
      <progress aria-label="Pages read, of the limit" value={pages} max={limit} />
      <p class="muted">{waitingFor === 'access' ? `Waiting for access to ${hostsOf(sites)}.` : (note ?? usual)}</p>
    </div>
  );
}

/** What a run has read, fetched piece by piece for as long as it is wanted. */
export async function readingsOf(
  { id, batches }: Pick<Collection, 'id' | 'batches'>,
  isWanted = () => true,
): Promise<Reading[]> {
  const all: Reading[] = [];
  while (isWanted() && all.length < batches)
    all.push(...(await askBackground('runReadings', { id, from: all.length })));
  return all;
}

/** The rows of a run that has ended. */
export function RunRows({
  collection: { id, batches, wrapper, details },
  run,
}: Pick<CollectionProps, 'collection' | 'run'>) {
  const [readings, setReadings] = useState<Reading[]>();
  useEffect(() => {
    setReadings(undefined);
    let isWanted = true;
    const load = async (): Promise<void> => {
      const all = await readingsOf({ id, batches }, () => isWanted);
      if (isWanted) setReadings(all);
    };
    void run(load);
    return () => {
      isWanted = false;
    };
  }, [id, batches, details.read, details.failed]);
  return readings ? <Data wrapper={wrapper} readings={readings} run={run} /> : null;
}

function Unsaved({ collection: { id }, run, reloadRuns }: CollectionProps) {
  const save = () => run(() => askBackground('saveRun', { id }).then(reloadRuns));
  return (
    <Notice action={<Button onClick={save}>Save this run</Button>}>
      This run is from a private window. It is not on disk, and goes when the last private window closes.
    </Notice>
  );
}

/** A run's progress or, once it has ended, why, and its rows. */
export function CollectionView(props: CollectionProps) {
  const { collection, remedy } = props;
  const { ending, cause, rows, isUnsaved } = collection;
  if (!ending) return <Progress {...props} />;
  return (
    <>
      <Notice tone={isSuccess(collection) ? 'good' : 'warn'} action={remedy}>
        <strong class="tally">{describeProgress(collection)}</strong>
        <p class="ending">The run ended because {explain({ ending, cause })}</p>
      </Notice>
      {isUnsaved && <Unsaved {...props} />}
      {rows > 0 && <RunRows {...props} />}
    </>
  );
}
