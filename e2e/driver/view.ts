import { until } from './until.ts';

export interface Point {
  x: number;
  y: number;
}

/** What Playwright's and Puppeteer's pages have in common. */
export interface RawPage {
  url(): string;
  evaluate(source: string): Promise<unknown>;
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  bringToFront(): Promise<void>;
  close(): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  mouse: {
    move(x: number, y: number, options?: { steps?: number }): Promise<void>;
    click(x: number, y: number, options?: object): Promise<void>;
    down(): Promise<void>;
    up(): Promise<void>;
  };
  keyboard: {
    type(text: string): Promise<void>;
    down(key: never): Promise<void>;
    up(key: never): Promise<void>;
  };
}

/** The source of a call. tsx wraps named functions in `__name`, which a browser lacks. */
const callOf = (fn: (...args: never[]) => unknown, args: unknown[]): string =>
  `((__name) => (${fn})(...${JSON.stringify(args)}))((named) => named)`;

interface Found extends Point {
  text: string;
  width: number;
  height: number;
}

/** Runs in the browser. Finds displayed elements, through shadow roots and same-origin frames. */
function search(css: string, text: string | null, reveal: number | null): Found[] {
  const { chrome } = globalThis as { chrome?: { dom?: { openOrClosedShadowRoot(host: Element): ShadowRoot } } };
  const matches: HTMLElement[] = [];
  const enter = (root: ParentNode): void => {
    for (const element of root.querySelectorAll<HTMLIFrameElement & { openOrClosedShadowRoot?: ShadowRoot }>('*')) {
      if (element.matches(css) && element.checkVisibility()) matches.push(element);
      // Asking for a closed root is slow, and Limpet's are on a `div`.
      const closed =
        element.localName === 'div' && 'offsetTop' in element
          ? (chrome?.dom?.openOrClosedShadowRoot(element) ?? element.openOrClosedShadowRoot)
          : null;
      const inner = element.contentDocument ?? closed ?? element.shadowRoot;
      if (inner) enter(inner);
    }
  };
  enter(document);
  const textOf = (element: HTMLElement): string =>
    // biome-ignore lint/performance/useDomNodeTextContent: tests read what the user sees.
    element.matches('input, textarea, select') ? (element as HTMLInputElement).value : (element.innerText ?? '');
  const tidy = (words: string): string => words.replace(/\s+/g, ' ').trim();
  const found = matches.filter(
    (each) => text === null || tidy(`${each.ariaLabel ?? ''} ${textOf(each)}`).includes(text),
  );
  if (reveal !== null) found[reveal]?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return found.map((element) => {
    let { x, y, width, height } = element.getBoundingClientRect();
    const frameOf = (inner: Element) => inner.ownerDocument.defaultView?.frameElement;
    for (let frame = frameOf(element); frame; frame = frameOf(frame)) {
      x += frame.getBoundingClientRect().x + frame.clientLeft;
      y += frame.getBoundingClientRect().y + frame.clientTop;
    }
    return { x: x + width / 2, y: y + height / 2, width, height, text: tidy(textOf(element)) };
  });
}

export const BUTTON = ':is(button:enabled, summary, a.button):not([aria-busy="true"] *)';

/** A document as its user meets it. Input is real, and each action waits for its element. */
export class View {
  constructor(
    readonly raw: RawPage,
    private readonly run: (source: string) => Promise<unknown> = (source) => raw.evaluate(source),
  ) {}

  /** Arguments and the result pass as JSON. */
  evaluate<Args extends unknown[], Result>(fn: (...args: Args) => Result, ...args: Args): Promise<Awaited<Result>> {
    return this.run(callOf(fn as never, args)) as Promise<Awaited<Result>>;
  }

  /** The centre, size and text of each displayed match whose text or `aria-label` holds `text`. Does not wait. */
  all(css: string, text?: string): Promise<Found[]> {
    return this.evaluate(search, css, text ?? null, null);
  }

  async texts(css: string): Promise<string[]> {
    return (await this.all(css)).map(({ text }) => text);
  }

  /** Waits until a match is there and has stopped moving, and scrolls to it. */
  async find(css: string, text?: string, nth = 0): Promise<Found> {
    let last: Found | undefined;
    const isSteady = async (): Promise<boolean> => {
      const before = last;
      last = (await this.evaluate(search, css, text ?? null, nth).catch(() => []))[nth];
      return Boolean(last && before && last.x === before.x && last.y === before.y);
    };
    await until(isSteady, `${css} ${text ?? ''} is there`);
    return last as Found;
  }

  async gone(css: string, text?: string): Promise<void> {
    await until(async () => !(await this.all(css, text)).length, `${css} ${text ?? ''} is gone`);
  }

  async hover(css: string, text?: string, nth?: number): Promise<Found> {
    const found = await this.find(css, text, nth);
    await this.raw.mouse.move(found.x, found.y);
    return found;
  }

  async click(css: string, text?: string, nth?: number): Promise<void> {
    const { x, y, width, height } = await this.hover(css, text, nth);
    // On a busy machine the layout may shift while the mouse is on its way.
    const now = (await this.all(css, text))[nth ?? 0];
    if (now && (Math.abs(now.x - x) > width / 2 || Math.abs(now.y - y) > height / 2)) return this.click(css, text, nth);
    await this.raw.mouse.click(x, y);
  }

  async doubleClick(css: string, text?: string): Promise<void> {
    const { x, y } = await this.hover(css, text);
    // The pause lets the first click take effect. The option is `clickCount` in Playwright, and `count` in Puppeteer.
    await this.raw.mouse.click(x, y, { clickCount: 2, count: 2, delay: 100 });
  }

  /** Clicks the enabled button that says `text`. */
  push(text: string, nth?: number): Promise<void> {
    return this.click(BUTTON, text, nth);
  }

  /** Presses Tab until a match has the focus. */
  async focus(css: string): Promise<void> {
    for (let presses = 0; !(await this.all(`:is(${css}):focus`)).length; presses++) {
      if (presses > 80) throw new Error(`The Tab key does not reach ${css}.`);
      await this.press('Tab');
    }
  }

  /** Such as `Escape` or `Shift+Tab`. */
  async press(chord: string): Promise<void> {
    const keys = chord.split('+') as never[];
    for (const key of keys) await this.raw.keyboard.down(key);
    for (const key of keys.reverse()) await this.raw.keyboard.up(key);
  }

  /** Replaces a field's text by typing. */
  async fill(css: string, text: string, nth?: number): Promise<void> {
    await this.click(css, undefined, nth);
    await this.press(process.platform === 'darwin' ? 'Meta+a' : 'Control+a');
    await (text ? this.raw.keyboard.type(text) : this.press('Backspace'));
  }
}
