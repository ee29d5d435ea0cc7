import type { RawPage } from './view.ts';

export interface Launch {
  /** The extension's folder, when it is not the browser's own build. */
  build?: string;
  /** The browser's profile folder. */
  profile: string;
  downloads: string;
  /** A window for a person, which can reach the web. Otherwise it is headless and stays on loopback. */
  headed?: boolean;
  /** Spends less on each tab than a user's browser does. For tests, and never for a timing or a picture. */
  lean?: boolean;
}

export const WINDOW = { width: 1280, height: 800 };

/** What differs between the browsers. `Driver` builds the rest on it. */
export interface Engine {
  /** The extension's own, with no slash at its end. */
  origin: string;
  /** Opens a tab; behind the others if `hidden`. */
  open(url: string, hidden?: boolean): Promise<RawPage>;
  pages(): Promise<RawPage[]>;
  /** A real click on the toolbar button, which grants `activeTab`. */
  clickToolbar(tab: RawPage): Promise<unknown>;
  /** Presses Alt+Shift and a letter, as the browser and not the page hears it. */
  pressShortcut(tab: RawPage, letter: string): Promise<void>;
  /** Lets the next request for this host permission succeed, as if the user agreed to the prompt. */
  agreeTo(site: string): Promise<void>;
  upload(page: RawPage, css: string, files: string[]): Promise<void>;
  /** Loads the build again over the running one, as an update does. */
  update(): Promise<void>;
  /** Does what a user does to let the extension into private windows. That restarts it. */
  allowPrivateWindows(): Promise<unknown>;
  /** Firefox only. */
  openInContainer?(url: string): Promise<unknown>;
  close(): Promise<void>;
}
