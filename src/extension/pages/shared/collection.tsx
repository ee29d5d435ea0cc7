import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ENDINGS } from '../../../crawl/ending.ts';
import type { Reading } from '../../../export/index.ts';
import { count } from '../../../text/phrases.ts';
import { askBackground } from '../../protocol/index.ts';
import type { Collection } from '../../protocol/runs.ts';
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

function tallyOf({ rows, pages, wrapper, details: { due, read, failed } }: Collection): string {
  const details = read < due ? `${read} of ${count(due, 'detail page')}` : count(read, 'detail page');
  const more = wrapper.detail ? `, ${details}${failed ? ` (${failed} failed)` : ''}` : '';
  return `${count(rows, 'record')} from ${count(pages, 'page')}${more}`;
}

function Progress({ collection, run, reloadRuns }: CollectionProps) {
  const { id, pages, limit, waitingFor, sites } = collection;
  const stop = () => run(() => askBackground('stopRun', { id }).then(reloadRuns));
  const notes = {
    access: `Waiting for access to ${hostsOf(sites)}.`,
    front: 'Waiting for its tab to be in front, since a hidden page cannot be scrolled.',
  };
  return (
    <div class="card stack progress">
      <div class="row">
        <div class="grow" role="status">
          <strong>
            Collecting: page {Math.max(pages, 1)} of at most {limit}
          </strong>
          <p class="tally">{tallyOf(collection)}</p>
        </div>
        <Button icon="pause" onClick={stop}>
          Stop
        </Button>
      </div>
      <progress aria-label="Pages read, of the limit" value={pages} max={limit} />
      <p class="muted">
        {waitingFor ? notes[waitingFor] : 'The run goes on for as long as its tab is open. Stop keeps what was read.'}
      </p>
    </div>
  );
}

function Rows({ collection: { id, batches, wrapper }, run }: CollectionProps) {
  const [readings, setReadings] = useState<Reading[]>();
  useEffect(() => {
    void run(async () => {
      const all: Reading[] = [];
      for (let at = 0; at < batches; at++) all.push(await askBackground('runBatch', { id, at }));
      setReadings(all);
    });
  }, []);
  return readings ? <Data wrapper={wrapper} readings={readings} run={run} /> : null;
}

/** A run's progress or, once it has ended, why, and its rows. */
export function CollectionView(props: CollectionProps) {
  const { collection, remedy } = props;
  const { id, ending, cause, rows, batches, details } = collection;
  if (!ending) return <Progress {...props} />;
  const { complete, reason } = ENDINGS[ending];
  return (
    <>
      <Notice tone={complete && !details.failed ? 'good' : 'warn'} action={remedy}>
        <strong class="tally">{tallyOf(collection)}</strong>
        <p class="ending">
          The run ended because {reason}. {cause}
        </p>
      </Notice>
      {rows > 0 && <Rows key={`${id} ${batches} ${details.read}`} {...props} />}
    </>
  );
}
