import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { isJsonPath, LIMITS, type Locator, NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { RuleEditor, TextField } from '../../ui/index.ts';
import type { Settings } from '../draft/draft.ts';
import { CleanUpDetails } from './clean.tsx';
import type { Group } from './group.ts';

interface SlotDetailsProps {
  group: Group;
  slot: Slot;
  /** The selector that reads this page. */
  locator: Locator;
  passes?: boolean[];
}

const TYPING_PAUSE = 150;

function XPathField({ group, slot, stored }: Pick<SlotDetailsProps, 'group' | 'slot'> & { stored: string }) {
  const [typed, setTyped] = useState<string>();
  const [matches, setMatches] = useState('');
  const xpath = typed ?? stored;
  const language = isJsonPath(stored) ? 'JSONPath' : 'XPath';

  useEffect(() => setTyped(undefined), [stored]);
  useEffect(() => {
    let isCurrent = true;
    const timer = window.setTimeout(async () => {
      const ask = await group.session.router.reach(group.frameOf(slot.name));
      const text = await ask?.('count', { child: group.child, slot: slot.name, xpath }).then(
        (found) => count(found, 'match', 'matches'),
        () => `Not a valid ${language}`,
      );
      if (isCurrent) setMatches(text ?? '');
    }, TYPING_PAUSE);
    return () => {
      isCurrent = false;
      window.clearTimeout(timer);
    };
  }, [xpath, group.session.state.extraction]);

  const others = slot.locators.length - 1;
  return (
    <TextField
      label={language}
      shape="code"
      value={stored}
      onType={(text) => setTyped(text.trim().slice(0, LIMITS.selectorLength))}
      onCommit={(xpath) => group.edit({ kind: 'xpath', slot: slot.name, xpath })}
    >
      <p class="note muted" role="status">
        {matches}
        {others > 0 && ` · ${count(others, 'more selector')} for other layouts`}
      </p>
    </TextField>
  );
}

/** A slot's XPath, marks, rules and further clean-up. */
export function SlotDetails({ group, slot, locator, passes }: SlotDetailsProps) {
  const { name, part, rules, clean } = slot;
  const set = (settings: Settings) => group.edit({ kind: 'set', slot: name, settings });
  return (
    <div class="technical stack">
      <XPathField group={group} slot={slot} stored={locator.xpath} />
      {slot.parameter && (
        <TextField label="Parameter" value={slot.parameter} onCommit={(parameter) => parameter && set({ parameter })}>
          <p class="note muted">The next page's address has the cursor under this name.</p>
        </TextField>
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
      <p class="note muted">Rules help to find the value again. A value that fails a pinned one is withheld.</p>
      <RuleEditor rules={rules} passes={passes} onChange={(rules) => set({ rules })} />
      {name !== NEXT_SLOT && <CleanUpDetails clean={clean} onChange={(clean) => set({ clean: clean ?? null })} />}
    </div>
  );
}
