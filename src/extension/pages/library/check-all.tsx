import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { count } from '../../../text/phrases.ts';
import { askBackground, type Entry } from '../../protocol/index.ts';
import { sitesToMonitor } from '../../protocol/schedules.ts';
import { Button } from '../../ui/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';

/** Asks for access to their sites, and checks the wrappers that have an address. `onEach` gets how many are done. */
export async function checkEach(entries: Entry[], onEach?: (done: number, all: number) => unknown): Promise<Outcome> {
  const due = entries.filter(({ wrapper }) => sitesToMonitor(wrapper).length);
  const origins = [...new Set(due.flatMap(({ wrapper }) => sitesToMonitor(wrapper)))];
  // Firefox prompts only within the click itself, so nothing is awaited first.
  if (origins.length && !(await browser.permissions.request({ origins })))
    return { tone: 'warn', text: 'Checking needs access to the sites, which was not given.' };
  for (const [at, { id }] of due.entries()) {
    await onEach?.(at, due.length);
    await askBackground('checkNow', { id });
  }
  const { entries: checked } = await askBackground('library', {});
  const broken = checked.filter(({ id, health }) => health?.trouble && due.some((entry) => entry.id === id)).length;
  const outcome = broken
    ? `${count(broken, 'needs', 'need')} attention`
    : `${due.length === 1 ? 'it is' : 'all are'} healthy`;
  const left = entries.length - due.length;
  const note = left ? ` ${count(left, 'wrapper has', 'wrappers have')} no address to check.` : '';
  return {
    tone: broken ? 'warn' : 'good',
    text: `${due.length ? `Checked ${count(due.length, 'wrapper')}: ${outcome}.` : ''}${note}`,
  };
}

export function CheckAll({ entries, change, reload }: { entries: Entry[]; change: Run; reload(): Promise<void> }) {
  const [progress, setProgress] = useState<string>();
  const show = (done: number, all: number): Promise<void> => {
    setProgress(`Checking ${done + 1} of ${all}…`);
    return reload();
  };
  const check = () => change(() => checkEach(entries, show).finally(() => setProgress(undefined)));
  return (
    <Button icon="check" disabled={!entries.length || Boolean(progress)} onClick={check}>
      {progress ?? 'Check all'}
    </Button>
  );
}
