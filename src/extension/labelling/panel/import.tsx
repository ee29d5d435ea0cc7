import { useState } from 'preact/hooks';
import { LIMITS } from '../../../wrapper/index.ts';
import { Button } from '../../ui/index.ts';
import type { Session } from '../session.ts';

function base64Of(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(reader.error);
  });
}

/** Brings in what the user already has: a selector, a sitemap or schema, or a broken scraper's last CSV. */
export function ImportForm({ session }: { session: Session }) {
  const [text, setText] = useState('');

  async function submit(file?: string): Promise<void> {
    await session.adopt({ text, file });
    if (session.state.message?.tone !== 'bad') setText('');
  }

  async function takeFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = '';
    if (!file) return;
    if (file.size <= LIMITS.documentBytes) return submit(await base64Of(file));
    session.set({
      message: { tone: 'bad', text: `${file.name} is over the limit of ${LIMITS.documentBytes / 1e6} MB.` },
    });
  }

  return (
    <details class="import">
      <summary class="muted">Bring a selector, a scraper or a CSV</summary>
      <div class="stack">
        <textarea
          class="code"
          rows={2}
          data-field="Import"
          aria-label="A selector, sitemap or schema"
          placeholder="XPath, CSS, a Web Scraper sitemap or a crawl4ai schema"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <div class="row">
          <Button icon="plus" disabled={!text.trim()} onClick={() => submit()}>
            Adopt
          </Button>
          <label class="button">
            Open a file
            <input
              type="file"
              accept=".json,.csv,.tsv,.txt,.xlsx"
              onChange={({ currentTarget }) => takeFile(currentTarget)}
            />
          </label>
        </div>
        <p class="note muted">
          A broken scraper's last CSV or Excel file is enough to find its columns again. Its old selectors help: paste
          them first, as lines of column=selector.
        </p>
      </div>
    </details>
  );
}
