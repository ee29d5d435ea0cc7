import { NEXT_SLOT, type Paging, type Wrapper } from '../../../model/index.ts';
import { isPattern, matchesUrl } from '../../protocol/index.ts';
import { Button, Notice } from '../../ui/index.ts';
import { suggestPattern } from '../pattern.ts';
import type { Session } from '../session.ts';
import { Chooser, TextField } from './fields.tsx';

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

  function setPatterns(text: string): unknown {
    const patterns = text.split(/\s+/).filter(Boolean);
    const wrong = patterns.find((pattern) => !isPattern(pattern));
    if (!wrong) return session.describe({ patterns });
    return session.refuse(
      `${wrong} is not a URL pattern. Write one like https://example.com/books/*, with up to three stars.`,
    );
  }

  return (
    <div class="stack">
      <TextField
        label="Wrapper"
        value={work.name}
        onCommit={(name) =>
          name ? session.describe({ name: name.slice(0, 200) }) : session.refuse('A name cannot be blank.')
        }
      />
      <TextField
        label="Pages"
        placeholder="https://example.com/books/*"
        value={work.patterns.join(' ')}
        onCommit={setPatterns}
      />
      {url && !matchesUrl(work.patterns, url) && (
        <Notice
          tone="warn"
          action={
            <Button onClick={() => session.describe({ patterns: [...work.patterns, suggestPattern(url)] })}>
              Add it
            </Button>
          }
        >
          No pattern takes this page.
        </Notice>
      )}
    </div>
  );
}
