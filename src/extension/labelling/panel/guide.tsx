import { NEXT_SLOT } from '../../../wrapper/index.ts';
import { Button, Glossary, Notice } from '../../ui/index.ts';
import type { Session } from '../session.ts';
import { Hints, MessageBar } from './dock.tsx';

/** What has just happened, or else what to do next. */
export function Guide({ session, isSuggesting }: { session: Session; isSuggesting: boolean }) {
  const { mode, aim, work, message } = session.state;
  if (message) return <MessageBar message={message} />;
  if (mode === 'paused') return <Notice>Picking is paused. Open a menu, a tab or another page, then resume.</Notice>;
  if (aim) {
    return (
      <Notice action={<Button onClick={() => session.set({ aim: undefined })}>Cancel</Button>}>
        {aim === NEXT_SLOT ? 'Click the link or button that brings more records.' : `Click the value of “${aim}”.`}
      </Notice>
    );
  }
  if (work.wrapper) return null;
  if (isSuggesting) {
    return (
      <div class="stack">
        <p>Save this suggestion, or click a value on the page to choose your own.</p>
        <Glossary />
      </div>
    );
  }
  return (
    <div class="empty stack">
      <h2>Click a value on the page</h2>
      <Glossary />
      <p class="muted">In a list, click in just one item. Drag to take part of a text.</p>
      <Hints />
    </div>
  );
}
