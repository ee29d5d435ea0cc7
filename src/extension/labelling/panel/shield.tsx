import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Pointer } from '../frames/pointer.ts';
import type { Direction } from '../screen/cursor.ts';
import type { Box, Point } from '../screen/geometry.ts';

const ARROWS: Record<string, Direction> = {
  ArrowUp: 'parent',
  ArrowDown: 'child',
  ArrowLeft: 'previous',
  ArrowRight: 'next',
};
/** A press that moves further than this selects text. */
const DRAG = 6;
const LINE_HEIGHT = 20;

interface ShieldProps {
  pointer: Pointer;
  onPick(): void;
  /** The arrow keys have moved the cursor here. */
  onStep(box: Box): void;
}

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });

/** Lies over the page, takes the mouse and the keys, and turns them into gestures. */
export function Shield({ pointer, onPick, onStep }: ShieldProps) {
  const shield = useRef<HTMLDivElement>(null);
  const press = useRef<{ from: Point; isDrag: boolean } | undefined>(undefined);
  const [spoken, say] = useState('');

  useLayoutEffect(() => {
    const element = shield.current as HTMLDivElement;
    const inner = element.getRootNode() as Document;
    const stop = new AbortController();
    async function step(event: KeyboardEvent): Promise<void> {
      const direction = ARROWS[event.key];
      if (!direction || (event.target as Element).closest('input, select, textarea, .preview')) return;
      event.preventDefault();
      element.focus();
      const pointed = await pointer.step(direction);
      say(pointed?.description ?? '');
      if (pointed) onStep(pointed.box);
    }
    // A page that takes the focus for itself would get the keys.
    const refocus = (): unknown =>
      window.setTimeout(() => document.hasFocus() && element.isConnected && !inner.hasFocus() && element.focus());
    inner.addEventListener('keydown', step, { signal: stop.signal });
    if (pointer.coversAll) inner.defaultView?.addEventListener('blur', refocus, { signal: stop.signal });
    element.focus();
    return () => {
      stop.abort();
      pointer.move();
    };
  }, [pointer]);

  function move(event: MouseEvent): void {
    const [point, held] = [pointOf(event), press.current];
    if (held) held.isDrag ||= Math.hypot(point.x - held.from.x, point.y - held.from.y) > DRAG;
    pointer.move(point, held?.isDrag ? held.from : undefined);
  }

  return (
    <>
      <div
        ref={shield}
        class="shield"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the application role takes the keys
        tabIndex={0}
        aria-label="The page. Arrow keys move to the parent, child or sibling, and Enter labels."
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => event.preventDefault()}
        onPointerMove={move}
        onPointerLeave={() => pointer.move()}
        onPointerDown={(event) => {
          if (event.button) return;
          press.current = { from: pointOf(event), isDrag: false };
          event.currentTarget.setPointerCapture(event.pointerId);
          move(event);
        }}
        onPointerUp={() => {
          if (press.current) onPick();
          press.current = undefined;
        }}
        onKeyDown={({ key }) => key === 'Enter' && onPick()}
        onWheel={(event) => {
          if (event.ctrlKey) return;
          event.preventDefault();
          const unit = event.deltaMode ? LINE_HEIGHT : 1;
          move(event);
          void pointer.scroll({ x: event.deltaX * unit, y: event.deltaY * unit });
          move(event);
        }}
      />
      <p class="spoken unseen" role="status">
        {spoken}
      </p>
    </>
  );
}
