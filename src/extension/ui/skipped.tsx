import { useState } from 'preact/hooks';
import { count } from '../../text/phrases.ts';
import type { Skipped } from '../../wrapper/index.ts';
import { Button } from './button.tsx';

const SHOWN_AT_FIRST = 3;

interface SkippedRowsProps {
  rows: Skipped[];
  isOpen: boolean;
  /** Called when the pointer or the focus enters a row's card. */
  onPoint(path: string): unknown;
  onAccept(path: string): unknown;
  onReject(paths: string[]): unknown;
}

/** What stood in or beside a list and was not read as a record, each with its cause. */
export function SkippedRows({ rows, isOpen, onPoint, onAccept, onReject }: SkippedRowsProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (!rows.length) return null;
  const doubtfulFirst = rows.toSorted((a, b) => Number(a.status === 'skipped') - Number(b.status === 'skipped'));
  const shown = showsAll ? doubtfulFirst : doubtfulFirst.slice(0, SHOWN_AT_FIRST);
  return (
    <details class="skipped" open={isOpen}>
      <summary>{count(rows.length, 'row')} skipped</summary>
      <div class="stack">
        {shown.map(({ path, cause }) => (
          <article
            key={path}
            class="doubt card stack"
            onPointerEnter={() => onPoint(path)}
            onFocusIn={() => onPoint(path)}
          >
            <p dir="auto">{cause}</p>
            <div class="row wrap">
              <Button icon="check" onClick={() => onAccept(path)}>
                This is a record
              </Button>
              <Button icon="close" onClick={() => onReject([path])}>
                Leave it out
              </Button>
            </div>
          </article>
        ))}
        {rows.length > 1 && (
          <div class="row wrap">
            <Button onClick={() => onReject(rows.map(({ path }) => path))}>Leave them all out</Button>
            {shown.length < rows.length && (
              <button type="button" class="link" onClick={() => setShowsAll(true)}>
                Show {rows.length - shown.length} more
              </button>
            )}
          </div>
        )}
      </div>
    </details>
  );
}
