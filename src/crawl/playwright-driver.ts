import { extract } from '../match/extract.ts';
import { hasEndTags } from '../page/cut-off.ts';
import type { ExtractOptions, Wrapper } from '../wrapper/index.ts';
import { HOP, isJsonPath } from '../wrapper/index.ts';
import { pageOfCopy } from './copied-page.ts';
import { type Driver, PageError, type Scroll, statusError, type Tab } from './driver.ts';
import { copyDocument, type DocumentCopy, elementsAt, scrollList } from './in-page.ts';
import { RequestLog } from './requests.ts';
import { type Snapshot, snapshotOf } from './snapshot.ts';

// As much of Playwright as is used here, so that Limpet needs neither the package nor its types.

interface PlaywrightRequest {
  url(): string;
  resourceType(): string;
  isNavigationRequest(): boolean;
  frame(): unknown;
  response(): Promise<PlaywrightResponse | null>;
}

interface PlaywrightResponse {
  request(): PlaywrightRequest;
  status(): number;
  text(): Promise<string>;
}

interface PlaywrightElement {
  click(options: { trial?: boolean; timeout?: number; force?: boolean; noWaitAfter?: boolean }): Promise<void>;
  dispatchEvent(type: string): Promise<void>;
}

interface PlaywrightPage {
  url(): string;
  mainFrame(): unknown;
  goto(address: string, options: { waitUntil: 'commit' }): Promise<unknown>;
  evaluate(source: string): Promise<unknown>;
  evaluateHandle(source: string): Promise<{ asElement(): PlaywrightElement | null }>;
  on(event: 'request', listener: (request: PlaywrightRequest) => void): unknown;
  on(event: 'response', listener: (response: PlaywrightResponse) => void): unknown;
  on(event: 'requestfinished', listener: (request: PlaywrightRequest) => void): unknown;
  on(event: 'requestfailed', listener: (request: PlaywrightRequest) => void): unknown;
  close(): Promise<void>;
}

export interface PlaywrightContext {
  newPage(): Promise<PlaywrightPage>;
}

const CLICK_PATIENCE = 2000;

const isScripts = (request: PlaywrightRequest): boolean => /^(?:xhr|fetch)$/.test(request.resourceType());

const elementsSource = (paths: string[]): string =>
  `(${elementsAt})(${JSON.stringify(paths.flatMap((path) => (isJsonPath(path) ? [] : [path.split(HOP)])))})`;

/** What the network has shown of one document. */
interface Load {
  /** Until it has been answered. */
  request?: PlaywrightRequest;
  status: number;
  /** Its address, if the answer broke off. */
  brokenAt?: string;
  isUnclosed: boolean;
  log: RequestLog;
}

const newLoad = (request?: PlaywrightRequest): Load => ({
  request,
  status: 0,
  isUnclosed: false,
  log: new RequestLog(),
});

class PlaywrightTab implements Tab {
  readonly #context: PlaywrightContext;
  readonly #options?: ExtractOptions;
  readonly #answered = new WeakSet<PlaywrightRequest>();
  #page?: PlaywrightPage;
  #load = newLoad();

  constructor(context: PlaywrightContext, options?: ExtractOptions) {
    this.#context = context;
    this.#options = options;
  }

  /** Each address gets a new page: a failed load can interrupt the next, and a change of fragment loads nothing. */
  async load(address: string): Promise<void> {
    const page = await this.#context.newPage();
    await this.#page?.close();
    [this.#page, this.#load] = [page, newLoad()];
    page.on('request', (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) this.#load = newLoad(request);
      else if (isScripts(request)) this.#load.log.noteStart(request, Date.now());
    });
    // A request whose body the page does not read never finishes.
    page.on('response', (response) => this.#noteAnswer(page, response.request(), response.status()));
    page.on('requestfailed', (request) => this.#noteAnswer(page, request, 0));
    page.on('requestfinished', (request) => void this.#noteSource(request));
    await page.goto(address, { waitUntil: 'commit' }).catch(({ message }: Error) => {
      if (this.#load.status >= 400) return;
      throw new PageError(message.replace(/^page\.goto: |\n.*/gs, ''), { isTransient: /net::/.test(message) });
    });
  }

  #noteAnswer(page: PlaywrightPage, request: PlaywrightRequest, status: number): void {
    const load = this.#load;
    // Playwright also calls a request failed when it has been answered and the page drops its body.
    if (isScripts(request) && !this.#answered.has(request)) load.log.add(request.url(), status, page.url());
    load.log.noteEnd(request);
    this.#answered.add(request);
    if (request !== load.request) return;
    if (status) load.status = status;
    else Object.assign(load, { request: undefined, brokenAt: request.url() });
  }

  async #noteSource(request: PlaywrightRequest): Promise<void> {
    const load = this.#load;
    if (request !== load.request) return;
    const source = await request
      .response()
      .then((response) => response?.text())
      .catch(() => undefined);
    Object.assign(load, { request: undefined, isUnclosed: source !== undefined && !hasEndTags(source) });
  }

  async look(wrapper: Wrapper): Promise<Snapshot | undefined> {
    const { request, status, brokenAt, isUnclosed, log } = this.#load;
    if (status >= 400 && (brokenAt || !request)) throw statusError(status, brokenAt ?? this.#page?.url());
    if (brokenAt) throw new PageError('The page did not load whole.', { address: brokenAt, isTransient: true });
    // A page has no document to read while it navigates.
    const read = await this.#page?.evaluate(`(${copyDocument})()`).catch(() => undefined);
    const copy: DocumentCopy | undefined = read ? JSON.parse(read as string) : undefined;
    if (!copy || request || copy.readyState === 'loading') return undefined;
    const { document, readyState, isReloaded } = copy;
    const page = pageOfCopy(copy);
    const extraction = extract(wrapper, page, this.#options);
    const view = await this.#scroll(extraction.list?.paths[0] ?? []).catch(() => undefined);
    const isBusy = readyState !== 'complete' || log.isWaiting;
    const live = { document, isReloaded, isLeaving: false, status, isBusy, isHidden: false, requests: log.summary() };
    return view && { ...snapshotOf(page, extraction), isUnclosed, live: { ...live, canScroll: view.canScroll } };
  }

  async press(path: string): Promise<void> {
    const page = this.#page as PlaywrightPage;
    const source = `${elementsSource([path])}[0]`;
    // A link that opens a new page would leave this one as it was.
    await page.evaluate(`${source}?.removeAttribute('target')`);
    const control = (await page.evaluateHandle(source)).asElement();
    this.#load.log.noteMove(Date.now());
    // A banner may lie over it. The trial presses nothing, so a slow click is never followed by a second.
    const isFree = await control?.click({ trial: true, timeout: CLICK_PATIENCE }).then(
      () => true,
      () => false,
    );
    await (isFree ? control?.click({ force: true, noWaitAfter: true }) : control?.dispatchEvent('click'));
  }

  async scroll(how: Scroll, records: string[]): Promise<number> {
    this.#load.log.noteMove(Date.now());
    return (await this.#scroll(records, how)).inView;
  }

  async #scroll(paths: string[], how?: Scroll): Promise<ReturnType<typeof scrollList>> {
    const source = `(${scrollList})(${elementsSource(paths)}, ${JSON.stringify(how)})`;
    return (await this.#page?.evaluate(source)) as ReturnType<typeof scrollList>;
  }
}

/** A driver over a context of Playwright's, whose cookies, headers and proxy the run then has. */
export function playwrightDriver(context: PlaywrightContext, options?: ExtractOptions): Driver {
  return { list: new PlaywrightTab(context, options), details: [new PlaywrightTab(context, options)] };
}
