import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { Button, Notice } from '../../ui/index.ts';
import { needAttention } from '../shared/words.ts';
import type { Actions } from './actions.ts';
import { PartRow } from './part-row.tsx';
import { type Part, partsOf } from './parts.ts';

function Verdict({ parts, page, actions }: { parts: Part[]; page: Extraction['page']; actions: Actions }) {
  if (page === 'other') {
    return (
      <Notice tone="warn">
        This page is of another kind, such as a login, consent or error page, so Limpet gives no values. Go to the page
        that holds the data.
      </Notice>
    );
  }
  const broken = parts.filter((part) => part.needsAttention);
  if (!broken.length) return <Notice tone="good">Every slot is healthy on this page.</Notice>;
  const clear = broken.filter(({ status }) => status === 'repaired').map(({ slot }) => slot?.name ?? 'the records');
  const acceptClear = clear.length > 0 && (
    <Button kind="primary" onClick={() => actions.acceptClear(clear)}>
      Accept {count(clear.length, 'clear repair')}
    </Button>
  );
  return (
    <Notice tone="warn" action={acceptClear}>
      {broken[0]?.slot ? needAttention(broken.length) : 'The list has changed'}.
    </Notice>
  );
}

export function Health(props: { wrapper: Wrapper; extraction: Extraction; actions: Actions }) {
  const { wrapper, extraction, actions } = props;
  const parts = partsOf(wrapper, extraction);
  // The user's choice holds for one check. After a change, the next broken part opens.
  const [choice, choose] = useState<{ at: number; of: Extraction }>();
  const firstBroken = extraction.page === 'other' ? -1 : parts.findIndex((part) => part.needsAttention);
  const open = choice?.of === extraction ? choice.at : firstBroken;

  return (
    <>
      <Verdict parts={parts} page={extraction.page} actions={actions} />
      <ul class="parts">
        {parts.map((part, at) => (
          <PartRow
            key={part.slot?.name ?? ''}
            part={part}
            isOpen={at === open}
            onToggle={() => choose({ at: at === open ? -1 : at, of: extraction })}
            {...props}
          />
        ))}
      </ul>
    </>
  );
}
