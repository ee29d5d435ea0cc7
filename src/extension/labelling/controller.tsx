import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { askBackground, type PageHandlers, type Saved } from '../protocol/index.ts';
import type { Desk } from './bench/desk.ts';
import { pickByHand } from './by-hand.tsx';
import { mount } from './panel/mount.tsx';
import { Panel } from './panel/panel.tsx';
import { Session } from './session.ts';
import { KeptSchema, newWork, workOn } from './work.ts';

/** A page that never stops changing is read again at most this often. */
const REFRESH_DELAY = 700;
/** Tells a panel that an update has orphaned that a new one is opening. */
const OPENING = 'limpet-opening';

export interface Described {
  title: string;
  url?: string;
  contentType: string;
}

function followPage(session: Session, signal: AbortSignal): void {
  let isDue = false;
  async function refresh(): Promise<void> {
    if (!signal.aborted) await session.refresh();
    isDue = false;
  }
  session.desk.stage.onChange(() => {
    if (!isDue) window.setTimeout(refresh, REFRESH_DELAY);
    isDue = true;
  }, signal);
}

/** Answers the popup and the background for a tab, and opens the panel over it. */
export function createController(desk: Desk, describe: () => Described): PageHandlers & { close(): Promise<void> } {
  let open: { session?: Session; stop: AbortController } | undefined;
  let opening: Promise<unknown> = Promise.resolve();

  async function close(): Promise<void> {
    const closing = open;
    open = undefined;
    closing?.stop.abort();
    await closing?.session?.end();
  }

  async function start(saved: Saved | undefined): Promise<Session> {
    await close();
    const { title, url } = describe();
    const draft = await askBackground('draft', {});
    const kept = v.is(KeptSchema, draft) ? draft : undefined;
    const fresh = saved ? workOn(saved) : newWork(title, url);
    const session = new Session(desk, kept?.work ?? fresh, kept?.isOpen && kept.isPaused);
    if (kept && !kept.isOpen) {
      const action = { label: 'Start over', run: () => session.replace(fresh) };
      session.set({ message: { tone: 'info', text: 'Here is your unsaved work.', action } });
    }
    const stop = new AbortController();
    open = { session, stop };
    document.dispatchEvent(new Event(OPENING));
    document.addEventListener(OPENING, () => browser.runtime?.id || close(), { signal: stop.signal });
    try {
      session.onChange = mount(desk.layer, stop.signal, () => (
        <Panel session={session} url={describe().url} onClose={close} />
      ));
    } catch (error) {
      await close();
      throw error;
    }
    followPage(session, stop.signal);
    const alive = window.setInterval(() => session.noticeUpdate(), 1000);
    stop.signal.addEventListener('abort', () => window.clearInterval(alive));
    return session;
  }

  async function openPanel(saved: Saved | undefined): Promise<void> {
    const current = open?.session?.state.mode === 'saved' ? undefined : open?.session;
    const session = current ?? (await start(saved));
    const { work } = session.state;
    if (saved && !work.isChanged) {
      if (current) void session.replace(workOn(saved));
    } else if (saved && saved.id !== work.base?.id) {
      const action = { label: 'Discard it', run: () => session.replace(workOn(saved)) };
      const text = `Save or discard this unsaved work before you edit “${saved.wrapper.name}”.`;
      session.set({ message: { tone: 'warn', text, action } });
    }
    void session.refresh();
  }

  return {
    close,
    describe,
    openPanel({ saved }) {
      const opened = opening.then(() => openPanel(saved));
      opening = opened.catch(() => {});
      return opened;
    },
    check: ({ wrapper }) => desk.check(wrapper, true),
    highlight: ({ paths, frame }) => desk.highlight(paths, frame),
    accept: ({ wrapper, choices }) => desk.decide('accept', wrapper, choices),
    reject: ({ wrapper, choices }) => desk.decide('reject', wrapper, choices),
    async pickByHand({ saved, slot }) {
      await close();
      await desk.highlight([]);
      open = { stop: new AbortController() };
      pickByHand(desk, saved, slot, open.stop);
    },
    refresh: () => void open?.session?.refresh(),
  };
}
