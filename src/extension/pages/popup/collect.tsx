import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Ending } from '../../../crawl/ending.ts';
import { columnsOf } from '../../../export/index.ts';
import { type Extraction, firstStartOf, startsFrom } from '../../../wrapper/index.ts';
import { askBackground, type Entry } from '../../protocol/index.ts';
import { type Collection, isSuccess, RUN_LIMITS, type RunSettings, sitesFor } from '../../protocol/runs.ts';
import { Button, Notice } from '../../ui/index.ts';
import { Switch } from '../../ui/inputs.tsx';
import type { Outcome } from '../shared/activity.tsx';
import { CollectionView, hostsOf } from '../shared/collection.tsx';
import type { Actions } from './actions.ts';
import { Addresses } from './addresses.tsx';
import { DetailPages } from './detail-pages.tsx';
import { openPage } from './nothing.tsx';

const remembered = (await browser.storage.local.get({ limit: 100, delay: 1 })) as RunSettings;

const PAGING = { next: 'Follows the Next link', more: 'Presses “load more”', scroll: 'Scrolls down' };
const REPAIRABLE: Ending[] = ['unsure', 'lost', 'unreadable'];

const isDone = (run: Collection | undefined): boolean => run !== undefined && isSuccess(run);

interface CollectProps {
  tabId: number;
  url: string;
  entry: Entry;
  extraction?: Extraction;
  /** This wrapper's, newest first. */
  runs: Collection[];
  /** The run that has moved the tab to this page. */
  left?: Collection;
  reloadRuns(): Promise<void>;
  actions: Actions;
  onRepair(): void;
}

function Setup({ tabId, url, entry, runs: [last], left, reloadRuns, actions }: CollectProps) {
  const { wrapper } = entry;
  const [typed, setTyped] = useState({ limit: String(remembered.limit), delay: String(remembered.delay) });
  const [isEverywhere, setEverywhere] = useState(true);
  const from = (isEverywhere && wrapper.starts && firstStartOf(wrapper)) || (left?.start ?? url);
  const sites = sitesFor(wrapper, from);
  const starts = startsFrom(wrapper, from).length;
  const paging = wrapper.paging ? PAGING[wrapper.paging.kind] : 'Reads the page';
  const route = starts > 1 ? `${paging} at each of ${starts} addresses` : paging;
  const resumption = `Resume goes back to page ${last?.pages}${last?.details.failed ? ', and retries what failed' : ''}.`;
  const isResumable =
    last?.ending &&
    (last.ending !== 'last' || !isSuccess(last)) &&
    last.rows > 0 &&
    new URL(last.url).origin === new URL(url).origin &&
    columnsOf(last.wrapper).join() === columnsOf(wrapper).join();

  const start = (earlier?: Collection) =>
    actions.run(async (): Promise<Outcome | undefined> => {
      const chosen = { limit: Number(typed.limit), delay: Number(typed.delay) };
      const limit = Math.min(chosen.limit + (earlier?.pages ?? 0), RUN_LIMITS.pages);
      const place = earlier ? { url } : { url: from, isRestart: Boolean(left) || from !== url };
      // Firefox prompts only within the click itself, so nothing is awaited first.
      const [id, granted] = await Promise.all([
        askBackground('startRun', {
          id: earlier?.id,
          wrapperId: entry.id,
          tabId,
          ...place,
          settings: { ...chosen, limit },
        }),
        browser.permissions.request({ origins: sites }),
        browser.storage.local.set(Object.assign(remembered, chosen)),
      ]);
      if (!granted) await askBackground(earlier ? 'stopRun' : 'deleteRun', { id });
      await reloadRuns();
      return granted
        ? undefined
        : { tone: 'warn', text: `Collecting needs access to ${hostsOf(sites)}, which was not given.` };
    });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void start((event.submitter as HTMLButtonElement | null)?.name === 'resume' ? last : undefined);
  }
  const field = (name: keyof typeof typed) => ({
    name,
    value: typed[name],
    required: true,
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      setTyped({ ...typed, [name]: currentTarget.value }),
  });

  return (
    <form class="card stack setup" onSubmit={submit}>
      <div class="row">
        <label class="row">
          Page limit
          <input type="number" min={1} max={RUN_LIMITS.pages} {...field('limit')} />
        </label>
        <label class="row">
          Delay in seconds
          <input type="number" min={0} max={RUN_LIMITS.delay} step="any" {...field('delay')} />
        </label>
      </div>
      {wrapper.starts && <Switch label="From each of its addresses" isOn={isEverywhere} onFlip={setEverywhere} />}
      <p class="muted">
        {isResumable ? resumption : `${route}, in this tab and on ${hostsOf(sites)} only.`}
        {left && ' A new run begins at the first page.'}
      </p>
      <div class="row">
        <span class="grow" />
        {isResumable && (
          <Button type="submit" name="resume" kind={isDone(last) ? undefined : 'primary'}>
            Resume
          </Button>
        )}
        <Button type="submit" kind={last ? undefined : 'primary'}>
          {last ? 'Start a new run' : 'Start collecting'}
        </Button>
      </div>
    </form>
  );
}

/** Collecting across a list's pages and the pages that its records link to. */
export function Collect(props: CollectProps) {
  const { tabId, entry, extraction, runs, reloadRuns, actions, onRepair } = props;
  const { paging, detail, list, starts } = entry.wrapper;
  const here = runs.find(({ ending, tabs }) => !ending && tabs.list === tabId);
  const shown = here ?? runs[0];
  const repair = shown?.ending && REPAIRABLE.includes(shown.ending) && <Button onClick={onRepair}>Repair</Button>;
  const view = shown && <CollectionView collection={shown} run={actions.run} reloadRuns={reloadRuns} remedy={repair} />;
  // A run that can go on has Resume in sight, and one that is done has its rows.
  const setup = (paging || detail || starts) && !here && <Setup {...props} />;
  return (
    <>
      {!isDone(shown) && setup}
      {view}
      {isDone(shown) && setup}
      {!paging && !starts && list && (
        <Notice action={<Button onClick={actions.edit}>Set up paging</Button>}>
          To go past this page, choose its Next link, “load more” button or scrolling under Paging.
        </Notice>
      )}
      {!here && <Addresses key={entry.id} wrapper={entry.wrapper} actions={actions} />}
      {!here && <DetailPages tabId={tabId} entry={entry} extraction={extraction} actions={actions} />}
      {shown && (
        <Button kind="quiet" onClick={() => openPage('runs')}>
          All runs
        </Button>
      )}
    </>
  );
}
