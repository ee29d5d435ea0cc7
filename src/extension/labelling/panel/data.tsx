import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { type Extraction, NEXT_SLOT } from '../../../wrapper/index.ts';
import { Icon, Notice } from '../../ui/index.ts';
import type { DataRow, DataRows } from '../frames/data-rows.ts';
import { TOP } from '../frames/parts.ts';
import type { Session } from '../session.ts';

const TYPING_PAUSE = 150;

/** The slot that reads each path. */
function slotsByPath(extraction: Extraction | undefined): Map<string | null, string> {
  const records = [...(extraction?.records ?? []), ...(extraction?.next ? [{ [NEXT_SLOT]: extraction.next }] : [])];
  const fields = records
    .flatMap((record) => [record, ...Object.values(record).flatMap((field) => field.records ?? [])])
    .flatMap((record) => Object.entries(record));
  return new Map(fields.flatMap(([name, field]) => (field.items ?? [field]).map(({ path }) => [path, name] as const)));
}

interface LineProps {
  row: DataRow;
  slot: string | undefined;
  onClick(): void;
}

function Line({ row: { path, depth, name, text, isOpen, picked, isShown, hidden }, slot, onClick }: LineProps) {
  const isValue = isOpen === undefined;
  return (
    <li>
      <button
        type="button"
        class={isValue ? 'value' : undefined}
        style={{ '--depth': depth }}
        title={path}
        data-path={path}
        aria-expanded={isOpen}
        disabled={isValue && !picked}
        onClick={onClick}
      >
        {!isValue && <Icon name="chevron" />}
        <bdi class="key">{name}</bdi>
        <bdi class="text">{hidden ? `${text}; search to see the last ${hidden}` : text}</bdi>
        {isShown && <span class="mark">on the page</span>}
        {slot && <bdi class="mark labelled">{slot}</bdi>}
      </button>
    </li>
  );
}

function Tree({ session }: { session: Session }) {
  const [query, setQuery] = useState('');
  const [open, setOpen] = useState<string[]>([]);
  const [shown, show] = useState<DataRows | Error>();
  const { extraction, aim, child } = session.state;

  useEffect(() => {
    let isCurrent = true;
    const ask = async (): Promise<void> => {
      const answer = await session.router.top('data', { query, open }).catch((error: Error) => error);
      if (isCurrent) show(answer);
    };
    const timer = window.setTimeout(ask, query ? TYPING_PAUSE : 0);
    return () => {
      isCurrent = false;
      window.clearTimeout(timer);
    };
  }, [query, open, extraction]);

  function press({ path, picked, isOpen }: DataRow): void {
    if (picked) void session.edit({ kind: 'click', picked, slot: aim, child: aim && child }, TOP);
    else setOpen(isOpen ? open.filter((other) => other !== path) : [...open, path]);
  }

  if (shown instanceof Error) return <Notice tone="bad">{shown.message}</Notice>;
  const { rows = [], found } = shown ?? {};
  const slots = slotsByPath(extraction);
  const listed = rows.filter(({ picked }) => picked).length;
  const status = !shown
    ? 'Reading…'
    : found !== undefined
      ? `${count(found, 'value')} found${found > listed ? `, of which these are the first ${listed}` : ''}.`
      : rows.length
        ? 'The page holds this as JSON, which often outlasts a redesign. Click a value to label it.'
        : 'This page holds no JSON.';
  return (
    <div class="stack">
      <input
        type="search"
        data-field="Search the data"
        aria-label="Search the data"
        placeholder="Search keys and values"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      <p class="note muted" role="status">
        {status}
      </p>
      {rows.length > 0 && (
        <ul>
          {rows.map((row) => (
            <Line key={row.path} row={row} slot={slots.get(row.path)} onClick={() => press(row)} />
          ))}
        </ul>
      )}
    </div>
  );
}

/** The JSON in the page, as a tree in which a click labels. It is read only once this is opened. */
export function PageData({ session }: { session: Session }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="page-data" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary class="muted">Data in this page</summary>
      {isOpen && <Tree session={session} />}
    </details>
  );
}
