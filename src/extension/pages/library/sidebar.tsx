import Fuse from 'fuse.js';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { allSlots } from '../../../wrapper/index.ts';
import { askBackground, type Entry } from '../../protocol/index.ts';
import type { Schedule } from '../../protocol/schedules.ts';
import { Button } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { HealthBadge } from '../shared/health-badge.tsx';

const SEARCH = {
  keys: [{ name: 'wrapper.name', weight: 3 }, 'wrapper.patterns', 'wrapper.slots.name'],
  ignoreLocation: true,
  ignoreDiacritics: true,
  threshold: 0.35,
};

interface WrapperListProps {
  entries: Entry[];
  schedules: Schedule[];
  shown?: string;
  onShow(id: string): void;
}

export function WrapperList({ entries, schedules, shown, onShow }: WrapperListProps) {
  const [query, setQuery] = useState('');
  const byName = useMemo(() => entries.toSorted((a, b) => a.wrapper.name.localeCompare(b.wrapper.name)), [entries]);
  const fuse = useMemo(() => new Fuse(byName, SEARCH), [byName]);
  const found = query.trim() ? fuse.search(query.trim()).map(({ item }) => item) : byName;

  return (
    <>
      <input
        type="search"
        aria-label="Search"
        placeholder="Search names, sites and slots"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {!found.length && (
        <p class="muted" role="status">
          No wrapper is like “{query}”. Try fewer letters.
        </p>
      )}
      <ul class="wrappers stack">
        {found.map(({ id, wrapper, health }) => (
          <li key={id}>
            <button type="button" class="card stack" aria-current={id === shown} onClick={() => onShow(id)}>
              <strong class="clip">{wrapper.name}</strong>
              <span class="muted clip">{wrapper.patterns[0]?.replace(/^.*?:\/\//, '') ?? 'Files only'}</span>
              <span class="row">
                <span class="muted grow clip">
                  {count(allSlots(wrapper).length, 'slot')}
                  {wrapper.list && ', list'}
                  {schedules.some((schedule) => schedule.id === id) && ', scheduled'}
                </span>
                <HealthBadge health={health} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function CheckedSites({ sites, change }: { sites: string[]; change: Run }) {
  if (!sites.length) return null;
  return (
    <div class="aside stack">
      <h2>Checked as you browse</h2>
      {sites.map((site) => {
        const { hostname } = new URL(site);
        const stop = () =>
          change(() => askBackground('watch', { site, on: false }).then(() => `Stopped checking ${hostname}.`));
        return (
          <p class="row" key={site}>
            <span class="grow clip">{hostname}</span>
            <Button label={`Stop checking ${hostname}`} onClick={stop}>
              Stop
            </Button>
          </p>
        );
      })}
    </div>
  );
}
