import browser from 'webextension-polyfill';
import { askBackground, siteOf } from '../../protocol/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';

interface WatchProps {
  url: string;
  watching: boolean;
  run: Run;
}

export function Watch({ url, watching, run }: WatchProps) {
  const site = siteOf(url);
  if (!site) return null;
  const { hostname } = new URL(url);

  const toggle = (box: HTMLInputElement) =>
    run(async (): Promise<Outcome | string> => {
      const on = box.checked;
      // Firefox prompts only within the click itself, so nothing is awaited first.
      const [{ isInRun }, granted] = await Promise.all([
        askBackground('watch', { site, on }),
        on && browser.permissions.request({ origins: [site] }),
      ]);
      const access = isInRun ? 'gives up its access when no run or schedule needs it' : 'has given up its access';
      if (!on) return `Limpet no longer checks ${hostname} as you browse, and ${access}.`;
      if (granted)
        return `Limpet now checks your wrappers on each page of ${hostname} that you open. Its toolbar icon shows when one needs a repair.`;
      box.checked = false;
      await askBackground('watch', { site, on: false });
      return { tone: 'warn', text: `Checking as you browse needs access to ${hostname}, which was not given.` };
    });

  return (
    <label class="row grow">
      <input
        type="checkbox"
        name="watch"
        defaultChecked={watching}
        onChange={({ currentTarget }) => toggle(currentTarget)}
      />
      <span class="clip">Check for broken slots as I browse this site</span>
    </label>
  );
}
