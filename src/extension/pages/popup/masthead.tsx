import type { Entry } from '../../protocol/index.ts';
import { Button, Logo } from '../../ui/index.ts';
import { openPage } from './nothing.tsx';

interface MastheadProps {
  entries: Entry[];
  shown?: Entry;
  onShow(id: string): void;
  onEdit?(): void;
  onNew(): void;
}

export function Masthead({ entries, shown, onShow, onEdit, onNew }: MastheadProps) {
  return (
    <header class="masthead row">
      <Logo />
      {entries.length > 1 ? (
        <>
          <h1 class="unseen">Limpet</h1>
          <select
            class="grow"
            aria-label="Wrapper"
            value={shown?.id}
            onChange={({ currentTarget }) => onShow(currentTarget.value)}
          >
            {entries.map(({ id, wrapper }) => (
              <option key={id} value={id}>
                {wrapper.name}
              </option>
            ))}
          </select>
        </>
      ) : (
        <h1 class="grow clip">{shown?.wrapper.name ?? 'Limpet'}</h1>
      )}
      {shown && (
        <>
          <Button kind="quiet" icon="edit" label="Edit slots" onClick={onEdit}>
            Edit
          </Button>
          <Button kind="quiet" icon="plus" label="New wrapper" onClick={onNew} />
        </>
      )}
      <Button kind="quiet" icon="file" label="Open a file" onClick={() => openPage('viewer')} />
      <Button kind="quiet" icon="library" label="Library" onClick={() => openPage('library')} />
    </header>
  );
}
