import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { identitiesOf } from '../../../crawl/identity.ts';
import { count } from '../../../text/phrases.ts';
import type { Extraction } from '../../../wrapper/index.ts';
import { type Collection, isSuccess } from '../../protocol/runs.ts';
import { Button, Notice } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { RunRows } from '../shared/collection.tsx';

/** The run that has moved this tab to the page that it shows, which is then not the list's first. */
export function runThatLeft(
  runs: Collection[],
  tabId: number,
  url: string,
  extraction?: Extraction,
): Collection | undefined {
  const run = runs.find(({ tabs }) => tabs.list === tabId);
  if (!run?.ending || run.url !== url || !run.rows) return undefined;
  if (run.url !== run.start) return run;
  // At one address, only the records tell a later page from the first, or from what the user has searched for since.
  const shown = extraction ? identitiesOf(run.wrapper, { extraction, links: [] }) : [];
  return shown.length < run.rows && shown.some(({ values }) => values === run.lastRow) ? run : undefined;
}

interface RunDataProps {
  collection: Collection;
  run: Run;
  /** The data of the page alone. */
  children: ComponentChildren;
}

/** The Data tab of a page that a run has left its tab at. */
export function RunData({ collection, run, children }: RunDataProps) {
  const [isPage, showPage] = useState(false);
  const records = count(collection.rows, 'record');
  const toggle = <Button onClick={() => showPage(!isPage)}>{isPage ? 'Whole run' : 'This page only'}</Button>;
  const isWhole = isPage || isSuccess(collection);
  return (
    <>
      <Notice tone={isWhole ? undefined : 'warn'} action={toggle}>
        {isPage
          ? `This is one page. The last run read ${records}.`
          : `These are the ${records} of the last run${isWhole ? '' : ', which is incomplete'}.`}
      </Notice>
      {isPage ? children : <RunRows collection={collection} run={run} />}
    </>
  );
}
