import { render } from 'preact';
import browser from 'webextension-polyfill';
import { pageUrl } from '../../protocol/index.ts';
import { Logo } from '../../ui/index.ts';
import { Lesson } from './lesson.tsx';

const commands = await browser.commands.getAll();
const shortcut = commands.find(({ name }) => name === 'open-panel')?.shortcut;

render(
  <main class="stack">
    <header>
      <Logo size={52} />
      <h1>Scrapers that hold on</h1>
      <p class="muted">Click the data that you want. When the page changes, Limpet finds it again. Try it here.</p>
    </header>
    <Lesson />
    <div class="next">
      <div class="card stack">
        <h2>Label a real page</h2>
        <p>
          Pin Limpet from the puzzle piece in the toolbar. On any page, click it and choose “Label this page”
          {shortcut && (
            <>
              , or press <kbd>{shortcut}</kbd>
            </>
          )}
          .
        </p>
      </div>
      <div class="card stack">
        <h2>Get the data</h2>
        <p>Click Limpet again to download a spreadsheet, export a scraper, or have your slots checked as you browse.</p>
      </div>
      <div class="card stack">
        <h2>Keep it yours</h2>
        <p>
          Nothing leaves this computer. Your wrappers, their history and backups are in the{' '}
          <a href={pageUrl('library')}>library</a>.
        </p>
      </div>
    </div>
  </main>,
  document.body,
);
