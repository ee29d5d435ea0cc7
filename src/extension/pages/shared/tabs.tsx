import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

/** Panes by title. The arrow keys move between them. */
export function Tabs({ panes, first }: { panes: Record<string, ComponentChildren>; first?: string }) {
  const titles = Object.keys(panes);
  const [shown, show] = useState(Math.max(titles.indexOf(first ?? ''), 0));

  function onKeyDown({ key }: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: titles.length - 1 }[key];
    if (!step) return;
    const next = (shown + step) % titles.length;
    show(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {titles.map((title, at) => (
          <button
            key={title}
            type="button"
            role="tab"
            id={`tab-${at}`}
            aria-selected={at === shown}
            tabIndex={at === shown ? 0 : -1}
            onClick={() => show(at)}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="pane stack" role="tabpanel" aria-labelledby={`tab-${shown}`}>
        {Object.values(panes)[shown]}
      </div>
    </>
  );
}
