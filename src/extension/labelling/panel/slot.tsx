import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { LIMITS, NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { Button, Chooser, Rules, Switch, TextField } from '../../ui/index.ts';
import type { Details } from '../draft/details.ts';
import type { Settings } from '../draft/draft.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';
import { CleanUp, CleanUpDetails } from './clean.tsx';

interface SlotProps {
  session: Session;
  slot: Slot;
}

const TYPING_PAUSE = 150;

function XPathField({ session, slot }: SlotProps) {
  const stored = slot.locators[0]?.xpath ?? '';
  const [typed, setTyped] = useState<string>();
  const [matches, setMatches] = useState('');
  const xpath = typed ?? stored;

  useEffect(() => setTyped(undefined), [stored]);
  useEffect(() => {
    let isCurrent = true;
    const timer = window.setTimeout(async () => {
      const ask = await session.router.reach(session.frameOf(slot.name));
      const text = await ask?.('count', { slot: slot.name, xpath }).then(
        (found) => count(found, 'match', 'matches'),
        () => 'Not a valid XPath',
      );
      if (isCurrent) setMatches(text ?? '');
    }, TYPING_PAUSE);
    return () => {
      isCurrent = false;
      window.clearTimeout(timer);
    };
  }, [xpath, session.state.extraction]);

  const others = slot.locators.length - 1;
  return (
    <TextField
      label="XPath"
      isCode
      value={stored}
      onType={(text) => setTyped(text.trim().slice(0, LIMITS.selectorLength))}
      onCommit={(xpath) => session.edit({ kind: 'xpath', slot: slot.name, xpath })}
    >
      <p class="note muted" role="status">
        {matches}
        {others > 0 && ` · ${count(others, 'more selector')} for other layouts`}
      </p>
    </TextField>
  );
}

function Source({ session, slot, details: { sources } }: SlotProps & { details: Details }) {
  const link = sources.find(({ name, isCurrent }) => name === 'Link' && !isCurrent);
  const isTaken = session.state.work.wrapper?.slots.some(({ examples }) =>
    examples[0]?.value.startsWith(link?.sample ?? ''),
  );
  return (
    <Chooser
      label="Takes"
      value={sources.find(({ isCurrent }) => isCurrent)}
      options={sources.map((source) => [source, `${source.name}: ${source.sample}`])}
      onChoose={(source) => source && session.edit({ kind: 'take', slot: slot.name, picked: source.picked })}
    >
      {link && !isTaken && (
        <Button
          icon="plus"
          onClick={() => session.edit({ kind: 'add', picked: link.picked }, session.frameOf(slot.name))}
        >
          Add its link as a slot
        </Button>
      )}
    </Chooser>
  );
}

export function SlotEditor({ session, slot }: SlotProps) {
  const { name, part } = slot;
  const { previews, work, aim } = session.state;
  const details = previews.get(session.frameOf(name))?.details;
  const set = (settings: Settings) => session.edit({ kind: 'set', slot: name, settings });
  const isColumn = name !== NEXT_SLOT;
  const isLabelledHere = draftIn(work, session.frameOf(name)).labels.some((label) => label.slot === name);
  const relabel = isLabelledHere ? 'Pick another value for it' : 'Label it on this page';
  return (
    <>
      {isColumn && (
        <TextField
          label="Name"
          value={name}
          onCommit={(to) => session.edit({ kind: 'rename', slot: name, name: to })}
        />
      )}
      {isColumn && details && <Source session={session} slot={slot} details={details} />}
      {isColumn && (
        <CleanUp
          clean={slot.clean}
          suggested={details?.suggested}
          onChange={(clean) => set({ clean: clean ?? null })}
        />
      )}
      <XPathField session={session} slot={slot} />
      <Rules rules={slot.rules} passes={details?.passes} onChange={(rules) => set({ rules })} />
      {isColumn && (
        <div class="switches row wrap">
          <Switch label="Optional" isOn={slot.optional} onFlip={(optional) => set({ optional })} />
          <Switch
            label="Many values"
            isOn={slot.many}
            onFlip={(many) => session.edit({ kind: 'many', slot: name, many })}
          />
          {work.wrapper?.list && (
            <Switch
              label="Once a page"
              isOn={!!slot.scope}
              onFlip={(once) => session.edit({ kind: 'scope', slot: name, once })}
            />
          )}
        </div>
      )}
      {part && (
        <>
          <TextField
            label="After"
            value={part.after ?? ''}
            onCommit={(after) => set({ part: { ...part, after: after || undefined } })}
          />
          <TextField
            label="Before"
            value={part.before?.trim() ?? ''}
            onCommit={(before) =>
              set({ part: { ...part, before: before || undefined, shape: undefined, words: undefined } })
            }
          />
        </>
      )}
      {isColumn && <CleanUpDetails clean={slot.clean} onChange={(clean) => set({ clean: clean ?? null })} />}
      <Button icon="pick" aria-pressed={aim === name} onClick={() => session.aimAt(name)}>
        {work.wrapper?.list || slot.many ? 'Label another example' : relabel}
      </Button>
    </>
  );
}
