import { render } from 'preact';
import browser from 'webextension-polyfill';
import { siteOf } from '../../protocol/index.ts';
import { Button, Logo } from '../../ui/index.ts';
import { type Outcome, useActivity } from '../shared/activity.tsx';

/** A content script cannot ask for a permission, so the panel sends the user here. */
function Access({ site }: { site: string }) {
  const { run, outcome } = useActivity();
  const { hostname } = new URL(site);
  const ask = () =>
    run(async (): Promise<Outcome | undefined> => {
      if (!(await browser.permissions.request({ origins: [site] }))) {
        return { tone: 'warn', text: 'Access was not given, so that frame cannot be labelled.' };
      }
      const { id, openerTabId } = await browser.tabs.getCurrent();
      if (openerTabId !== undefined) await browser.tabs.update(openerTabId, { active: true });
      await browser.tabs.remove(id as number);
      return undefined;
    });

  return (
    <main class="empty stack alone card">
      <Logo size={48} />
      <h1>Let Limpet read {hostname}?</h1>
      <p class="muted">
        What you clicked is in a frame from that site, and Limpet needs access to label it and to check it later.
        Nothing leaves your computer. You can take the access back in the browser’s extension settings.
      </p>
      <Button kind="primary" onClick={ask}>
        Allow {hostname}
      </Button>
      {outcome}
    </main>
  );
}

const site = siteOf(new URLSearchParams(location.search).get('url') ?? '');
if (site) render(<Access site={site} />, document.body);
