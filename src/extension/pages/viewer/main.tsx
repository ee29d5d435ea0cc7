import { render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { createController, FrameRouter, Layer } from '../../labelling/index.ts';
import { labelling } from '../../labelling/picking.ts';
import { askBackground, type Saved, servePage } from '../../protocol/index.ts';
import { Button, Icon, Logo, Notice } from '../../ui/index.ts';
import { copyHtml } from './html-copy.ts';
import { jsonTree } from './json-tree.ts';
import { type Opened, openFile, openMail, openTab } from './sources.ts';
import { CopyStage } from './stage.ts';
import { xmlTree } from './xml-tree.ts';

/** As viewer.css sets it. */
const HEADER_HEIGHT = 40;

const stage = new CopyStage();
let current: Opened | undefined;
let chosenId = '';
let onWrappersChange = (): void => {};

// To the popup, a document in the viewer is a page like any other.
const controller = createController(
  new FrameRouter({ stage, layer: new Layer(HEADER_HEIGHT), labelling: async () => labelling }),
  () => ({
    title: current?.name.replace(/^https?:\/\/|\.\w+$/g, '') ?? '',
    url: current?.page.url,
    contentType: 'text/html',
    chosen: chosenId || undefined,
  }),
);
servePage({ ...controller, refresh: () => onWrappersChange() });

function Copy({ opened: { page } }: { opened: Opened }) {
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const link = stage.show(page);
    if (page.kind !== 'html')
      return holder.current?.replaceChildren({ xml: xmlTree, json: jsonTree }[page.kind](page, link));
    const frame = document.createElement('iframe');
    frame.title = 'Document';
    frame.sandbox.add('allow-same-origin');
    frame.addEventListener('load', () => copyHtml(page, link, frame.contentDocument as Document));
    holder.current?.replaceChildren(frame);
  }, [page]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
  return <section ref={holder} class="copy" aria-label="Document" tabIndex={0} />;
}

function MailChooser({ opened: { name, mailbox }, onOpen }: { opened: Opened; onOpen(mail: Promise<Opened>): void }) {
  if (!mailbox) return null;
  const { mails, at } = mailbox;
  return (
    <select
      aria-label="Mail"
      value={at}
      onChange={({ currentTarget }) => onOpen(openMail(name, mails, Number(currentTarget.value)))}
    >
      {[...mails.keys()].map((index) => (
        <option key={index} value={index}>
          Mail {index + 1} of {mails.length}
        </option>
      ))}
    </select>
  );
}

function Viewer() {
  const [opened, setOpened] = useState<Opened>();
  const [error, setError] = useState<string>();
  const [wrappers, setWrappers] = useState<Saved[]>([]);
  const [chosen, choose] = useState('');
  chosenId = chosen;
  const fail = (error: Error): void => setError(error.message);

  async function listWrappers(): Promise<Saved[]> {
    const { wrappers } = await askBackground('wrappers', { url: current?.page.url });
    setWrappers(wrappers);
    return wrappers;
  }

  async function label(id: string): Promise<void> {
    const saved = (await listWrappers()).find((saved) => saved.id === id);
    await controller.close();
    await controller.openPanel({ saved }, {});
  }

  async function open(opening: Promise<Opened>): Promise<void> {
    const next = await opening;
    await controller.close();
    current = next;
    document.title = `${next.name} · Limpet`;
    setOpened(next);
    setError(undefined);
    const known = await listWrappers();
    const likely = next.page.url ? known : known.filter(({ wrapper }) => !wrapper.patterns.length);
    const id = chosen || (likely[0]?.id ?? '');
    choose(id);
    // Only the user knows which wrapper a file is for.
    if (next.page.url || !id) await label(id);
  }

  const take = (files: FileList | null | undefined): unknown => files?.[0] && open(openFile(files[0])).catch(fail);

  useEffect(() => {
    // A wrapper that was just made here is the one to go on with.
    onWrappersChange = () =>
      void listWrappers()
        .then((now) => {
          const made = now.find(({ id }) => !wrappers.some((known) => known.id === id));
          if (made && opened && !chosen) choose(made.id);
        })
        .catch(fail);
  });

  useEffect(() => {
    const query = new URLSearchParams(location.search);
    if (query.has('tab')) open(openTab(Number(query.get('tab')), query.get('url') ?? '')).catch(fail);
  }, []);

  const picker = (
    <label class={`button ${opened ? '' : 'primary'}`}>
      <Icon name="file" />
      Open a file
      <input
        type="file"
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          currentTarget.value = '';
        }}
      />
    </label>
  );
  return (
    <main
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        take(event.dataTransfer?.files);
      }}
    >
      <header class="row">
        <Logo />
        <h1 class="grow clip">{opened?.name ?? 'Viewer'}</h1>
        {opened && (
          <>
            <MailChooser opened={opened} onOpen={(mail) => open(mail).catch(fail)} />
            {picker}
            <select aria-label="Wrapper" value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
              <option value="">New wrapper</option>
              {wrappers.map(({ id, wrapper }) => (
                <option key={id} value={id}>
                  {wrapper.name}
                </option>
              ))}
            </select>
            <Button kind="primary" icon="pick" onClick={() => label(chosen).catch(fail)}>
              {chosen ? 'Check and repair' : 'Label'}
            </Button>
          </>
        )}
      </header>
      {error && <Notice tone="bad">{error}</Notice>}
      {opened ? (
        <Copy opened={opened} />
      ) : (
        <div class="welcome card">
          <h2>Label a feed, a mail, JSON or a saved page</h2>
          <p class="muted">
            Open or drop a feed, an XML, JSON or HTML file, a mail or a mailbox. None of its scripts run, and nothing it
            links to loads.
          </p>
          {picker}
        </div>
      )}
    </main>
  );
}

render(<Viewer />, document.body);
