import browser from 'webextension-polyfill';
import { type Entry, pageUrl } from '../../protocol/index.ts';
import { Button, Logo } from '../../ui/index.ts';
import type { TabState } from './tab.ts';

export async function openPage(...page: Parameters<typeof pageUrl>): Promise<void> {
  await browser.tabs.create({ url: pageUrl(...page) });
  window.close();
}

interface NothingProps {
  state: TabState;
  onLabel(): void;
  onUse(entry: Entry): void;
}

/** What to do next where there is no wrapper to show. */
export function Nothing({ state: { tab, hasDraft, nearby }, onLabel, onUse }: NothingProps) {
  const view = () => openPage('viewer', { tab: String(tab.id), url: tab.url ?? '' });
  const unlabelled = {
    title: hasDraft ? 'You have unsaved labels here' : 'Turn this page into data',
    text: 'Click the values that you want. Limpet finds them again, even after the page changes.',
    button: hasDraft ? 'Resume labelling' : 'Label this page',
    act: onLabel,
  };
  const { title, text, button, act } = {
    page: unlabelled,
    viewer: unlabelled,
    xml: {
      title: 'This is not a web page',
      text: 'The browser shows XML, JSON, feeds and mail in its own way. Limpet’s viewer lets you label the original.',
      button: 'Open in the viewer',
      act: view,
    },
    blocked: {
      title: 'Limpet cannot run on this page',
      text: 'The browser keeps extensions out of its own pages, its store, PDFs and pages that failed to load. Go to a web page, or open a saved one as a file.',
      button: 'Open a file',
      act: () => openPage('viewer'),
    },
  }[tab.kind];

  return (
    <div class="empty stack">
      <Logo size={44} />
      <h2>{title}</h2>
      <p class="muted">{text}</p>
      <Button kind="primary" onClick={act}>
        {button}
      </Button>
      {tab.kind === 'page' &&
        nearby.slice(0, 5).map((entry) => (
          <Button key={entry.id} kind="quiet" onClick={() => onUse(entry)}>
            Or use “{entry.wrapper.name.slice(0, 40)}” here
          </Button>
        ))}
    </div>
  );
}
