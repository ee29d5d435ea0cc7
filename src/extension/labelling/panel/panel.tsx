import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Wrapper, writeWrapper } from '../../../wrapper/index.ts';
import { Button, Notice, submitOpenForms } from '../../ui/index.ts';
import type { Message } from '../message.ts';
import type { Session } from '../session.ts';
import type { Suggestions } from '../suggestions.ts';
import { finished } from '../work.ts';
import { ChildList } from './child-list.tsx';
import { PageData } from './data.tsx';
import { Dock, MessageBar } from './dock.tsx';
import { groupOf } from './group.ts';
import { Guide } from './guide.tsx';
import { ImportForm } from './import.tsx';
import { ListBar } from './list.tsx';
import { Preview } from './preview.tsx';
import { Slots } from './slots.tsx';
import { SuggestionButtons, SuggestionCard, useSuggestions } from './suggestions.tsx';
import { PagingField, WrapperFields } from './wrapper.tsx';

interface PanelProps {
  session: Session;
  url: string | undefined;
  onClose(): void;
}

function Orphaned({ wrapper }: { wrapper: Wrapper | undefined }) {
  return (
    <div class="body stack">
      <Notice tone="warn">
        Limpet was updated or turned off. Your work is kept: open Limpet from the toolbar to go on with it.
      </Notice>
      {wrapper && (
        <a
          class="button"
          download="wrapper.limpet.json"
          href={`data:application/json,${encodeURIComponent(writeWrapper(wrapper))}`}
        >
          Download the wrapper
        </a>
      )}
    </div>
  );
}

/** Pressing it commits the field or the rule that was being typed. If that is refused, the user must see why first. */
function Save({ session }: { session: Session }) {
  const pressed = useRef<{ seen?: Message } | undefined>(undefined);
  return (
    <Button
      kind="primary"
      icon="check"
      disabled={!session.state.work.wrapper}
      onPointerDown={() => {
        pressed.current = { seen: session.state.message };
      }}
      onClick={() => {
        if (submitOpenForms()) void session.save(pressed.current ? pressed.current.seen : session.state.message);
        pressed.current = undefined;
      }}
    >
      Save
    </Button>
  );
}

function Editor({ session, url, suggestions }: Omit<PanelProps, 'onClose'> & { suggestions?: Suggestions }) {
  const { work, past, extraction } = session.state;
  const { wrapper } = work;
  const isSuggesting = suggestions?.state.preview !== undefined;
  const own = wrapper && extraction && groupOf(session, wrapper, extraction);
  return (
    <>
      <div class="top stack">
        <Guide session={session} isSuggesting={isSuggesting} />
        <ListBar session={session} />
      </div>
      <div class="body stack" aria-busy={suggestions?.isBusy}>
        {suggestions && <SuggestionCard suggestions={suggestions} />}
        {wrapper && (
          <>
            {own?.extraction.list && <Preview group={own} />}
            {wrapper.list && url && <PagingField session={session} wrapper={wrapper} />}
            {own && <Slots group={own} />}
            {own &&
              wrapper.children?.map(({ name }, at) => (
                <ChildList key={at} parent={own} group={groupOf(session, wrapper, own.extraction, name)} />
              ))}
            {!wrapper.list && wrapper.children && url && <PagingField session={session} wrapper={wrapper} />}
            <WrapperFields session={session} url={url} />
          </>
        )}
        <PageData session={session} />
        <ImportForm session={session} />
      </div>
      <footer class="row">
        <Button kind="quiet" icon="undo" repeats disabled={!past.length} onClick={session.undo}>
          Undo
        </Button>
        <span class="grow" />
        {isSuggesting ? <SuggestionButtons session={session} suggestions={suggestions} /> : <Save session={session} />}
      </footer>
    </>
  );
}

/** Has its own state, so that the fields within are not drawn again, with their old values, while an edit runs. */
function Busy({ session, children }: { session: Session; children: ComponentChildren }) {
  const [isBusy, setBusy] = useState(false);
  session.onBusy = setBusy;
  return (
    <div class="contents" aria-busy={isBusy}>
      {children}
    </div>
  );
}

export function Panel({ session, url, onClose }: PanelProps) {
  const { mode, aim, message, work } = session.state;
  const [isFolded, setFolded] = useState(false);
  const suggestions = useSuggestions(session);
  const isPicking = mode === 'picking';
  const isEditing = isPicking || mode === 'paused';
  return (
    <Dock
      pointer={isPicking ? session.pointer : undefined}
      onPick={session.pick}
      onEscape={aim ? () => session.set({ aim: undefined }) : onClose}
      onUndo={session.undo}
      onClose={onClose}
      fades={mode === 'saved' && message?.tone === 'good'}
      tools={
        isEditing && (
          <>
            <Button
              kind={isPicking ? 'quiet' : 'primary'}
              icon={isPicking ? 'pause' : 'pick'}
              onClick={() => session.setMode(isPicking ? 'paused' : 'picking')}
            >
              {isPicking ? 'Pause' : 'Resume'}
            </Button>
            <Button kind="quiet" repeats aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
              {isFolded ? 'Unfold' : 'Fold'}
            </Button>
          </>
        )
      }
    >
      {mode === 'orphaned' && <Orphaned wrapper={finished(work)} />}
      {mode === 'saved' && (
        <div class="body stack">
          {message && <MessageBar message={message} />}
          <Button onClick={() => session.setMode('picking')}>Keep labelling</Button>
        </div>
      )}
      {isEditing && !isFolded && (
        <Busy session={session}>
          <Editor session={session} url={url} suggestions={suggestions} />
        </Busy>
      )}
    </Dock>
  );
}
