import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, Logo, Notice } from '../../ui/index.ts';
import type { Pointer } from '../frames/pointer.ts';
import type { Message } from '../message.ts';
import type { Box } from '../screen/geometry.ts';
import { Shield } from './shield.tsx';

const FADES_AFTER = 6000;

interface DockProps {
  /** Without one there is no shield, and the page can be used. */
  pointer?: Pointer;
  onPick(): void;
  onEscape(): void;
  onUndo?(): void;
  onClose(): void;
  /** Closes by itself after a while. */
  fades?: boolean;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** The shield, and the card at one side of the window that holds the panel. */
export function Dock({ pointer, onPick, onEscape, onUndo, onClose, fades, tools, children }: DockProps) {
  const panel = useRef<HTMLElement>(null);
  const [isLeft, setLeft] = useState(false);

  useEffect(() => {
    const timer = fades ? window.setTimeout(onClose, FADES_AFTER) : undefined;
    return () => window.clearTimeout(timer);
  }, [fades]);

  useLayoutEffect(() => {
    const inner = (panel.current as HTMLElement).getRootNode() as Document;
    function onKey(event: KeyboardEvent): void {
      if ((event.target as Element).closest('input:not([type=checkbox]), textarea')) return;
      if (event.key === 'Escape') onEscape();
      if (event.key === 'z' && (event.ctrlKey || event.metaKey)) onUndo?.();
    }
    inner.addEventListener('keydown', onKey);
    return () => inner.removeEventListener('keydown', onKey);
  });

  function avoid(box: Box): void {
    const { left, right, bottom } = (panel.current as HTMLElement).getBoundingClientRect();
    const middle = (box.left + box.right) / 2;
    if (left < middle && middle < right && box.top < bottom) setLeft((was) => !was);
  }

  return (
    <main class="dock">
      {pointer && <Shield pointer={pointer} onPick={onPick} onStep={avoid} />}
      <section ref={panel} class={`panel ${isLeft ? 'left' : ''}`} aria-label="Limpet">
        <header class="row">
          <Logo />
          <h1 class="grow">Limpet</h1>
          {tools}
          <Button kind="quiet" icon="swap" label="Move to the other side" onClick={() => setLeft(!isLeft)} />
          <Button kind="quiet" icon="close" label="Close" onClick={onClose} />
        </header>
        {children}
      </section>
    </main>
  );
}

export function MessageBar({ message: { tone, text, notes, action } }: { message: Message }) {
  return (
    <Notice tone={tone} action={action && <Button onClick={action.run}>{action.label}</Button>}>
      {text}
      {!!notes?.length && (
        <ul class="notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </Notice>
  );
}

export function Hints() {
  return (
    <p class="hints muted">
      <span>
        <kbd>↑</kbd> wider
      </span>
      <span>
        <kbd>↓</kbd> narrower
      </span>
      <span>
        <kbd>←</kbd> <kbd>→</kbd> beside
      </span>
      <span>
        <kbd>Enter</kbd> label
      </span>
      <span>
        <kbd>Esc</kbd> leave
      </span>
    </p>
  );
}
