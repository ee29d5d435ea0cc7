import { askBackground, type Saved } from '../protocol/index.ts';
import { pickByHand } from './by-hand.tsx';
import type { Subject } from './diagnosis.ts';
import type { FrameRouter } from './frames/router.ts';
import { mount } from './panel/mount.tsx';
import { Panel } from './panel/panel.tsx';
import { createQueue } from './queue.ts';
import { layerOf } from './screen/layer.ts';
import { Session } from './session.ts';
import { afterChanges } from './stage.ts';
import { keptIn, newWork, workOn } from './work.ts';

/** A page that never stops changing is read again at most this often. */
const REFRESH_DELAY = 700;

export interface Described {
  title: string;
  url?: string;
  contentType: string;
  chosen?: string;
}

export interface Panels {
  open(saved: Saved | undefined): Promise<void>;
  pickByHand(saved: Saved, subject: Subject): Promise<void>;
  refresh(): void;
  close(): Promise<void>;
}

/** Shows the labelling panel, or the prompt to pick by hand, over a tab. One gives way to the other. */
export function createPanels(router: FrameRouter, describe: () => Described): Panels {
  let open: { session?: Session; stop: AbortController } | undefined;
  /** A closed panel may still be learning its last clicks, which the next one must wait for. */
  let ending: Promise<void> | undefined;
  const inTurn = createQueue();

  async function close(): Promise<void> {
    const closing = open;
    open = undefined;
    closing?.stop.abort();
    const ended = closing?.session?.end();
    if (ended) ending = ended.catch(() => {});
    await (ended ?? ending);
  }

  async function start(saved: Saved | undefined): Promise<Session> {
    await close();
    await router.highlight([]);
    const { title, url } = describe();
    const kept = keptIn(await askBackground('draft', {}));
    const fresh = saved ? workOn(saved) : newWork(title, url);
    const session = new Session(router, kept?.work ?? fresh, kept?.isOpen && kept.isPaused);
    if (kept && !kept.isOpen) {
      const action = { label: 'Start over', run: () => session.replace(fresh) };
      session.set({ message: { tone: 'info', text: 'Here is your unsaved work.', action } });
    }
    const stop = new AbortController();
    open = { session, stop };
    session.onChange = mount(layerOf(router.scene), stop.signal, () => (
      <Panel session={session} url={describe().url} onClose={close} />
    ));
    afterChanges(router.scene.stage, REFRESH_DELAY, session.refresh, stop.signal);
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
    open: (saved) => inTurn(() => openPanel(saved)),
    async pickByHand(saved, subject) {
      await close();
      await router.highlight([]);
      open = { stop: new AbortController() };
      pickByHand(router, saved, subject, open.stop);
    },
    refresh: () => void open?.session?.refresh(),
  };
}
