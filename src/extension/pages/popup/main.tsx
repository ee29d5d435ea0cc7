import { render } from 'preact';
import browser from 'webextension-polyfill';
import { askBackground, askPage } from '../../protocol/index.ts';
import { Button } from '../../ui/index.ts';

async function label(): Promise<void> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return;
  await askBackground('inject', { tabId: tab.id });
  await askPage(tab.id, 'openPanel', {});
  window.close();
}

render(
  <main aria-busy="false">
    <Button onClick={label}>Label this page</Button>
  </main>,
  document.body,
);
