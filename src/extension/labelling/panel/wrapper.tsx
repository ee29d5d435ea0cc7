import { NEXT_SLOT, type Paging, type Wrapper } from '../../../wrapper/index.ts';
import { matchesUrl } from '../../protocol/index.ts';
import { withPage } from '../../protocol/suggest-patterns.ts';
import { Button, Chooser, Notice, PagesField, TextField } from '../../ui/index.ts';
import type { Session } from '../session.ts';

const PAGING: [Paging['kind'] | undefined, string][] = [
  [undefined, 'This page only'],
  ['next', 'Follow a Next link'],
  ['more', 'Press a “load more” button'],
  ['scroll', 'Scroll down'],
];

export function PagingField({ session, wrapper }: { session: Session; wrapper: Wrapper }) {
  const { aim, pagingKind } = session.state;
  return (
    <Chooser
      label="Paging"
      value={aim === NEXT_SLOT ? pagingKind : wrapper.paging?.kind}
      options={PAGING}
      onChoose={(kind) => session.choosePaging(kind)}
    />
  );
}

/** What belongs to the wrapper as a whole. */
export function WrapperFields({ session, url }: { session: Session; url: string | undefined }) {
  const { work } = session.state;
  return (
    <div class="stack">
      <TextField label="Save as" value={work.name} onCommit={session.setName} />
      <PagesField patterns={work.patterns} onCommit={session.setPatterns} />
      {url && !matchesUrl(work.patterns, url) && (
        <Notice
          tone="warn"
          action={<Button onClick={() => session.setPatterns(withPage(work.patterns, url).join(' '))}>Add it</Button>}
        >
          This page is not among those.
        </Notice>
      )}
    </div>
  );
}
