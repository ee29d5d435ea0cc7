import { allSlots, type Rule, type Slot, validateRules, type Wrapper, withSlot } from '../../../wrapper/index.ts';
import { type Entry, readPatterns } from '../../protocol/index.ts';
import { Notice, Rules, StatusBadge, TextField } from '../../ui/index.ts';
import { replaceRules } from '../../ui/rule-edits.ts';
import type { Run } from '../shared/activity.tsx';
import { Selectors } from '../shared/selectors.tsx';

interface SettingsProps {
  entry: Entry;
  /** Saves the wrapper that `make` gives, or shows its error. */
  edit(note: string, make: (wrapper: Wrapper) => Wrapper): void;
  run: Run;
}

function withRules(wrapper: Wrapper, name: string, byKind: Record<string, Rule[]>): Wrapper {
  const slot = allSlots(wrapper).find((each) => each.name === name) as Slot;
  const rules = replaceRules(slot.rules, byKind);
  validateRules(rules);
  return withSlot(wrapper, { ...slot, rules });
}

export function Settings({ entry: { wrapper, health }, edit, run }: SettingsProps) {
  const statusOf = (name: string) => health?.slots.find((slot) => slot.name === name)?.status;
  return (
    <>
      <div class="card stack">
        <TextField
          label="Name"
          value={wrapper.name}
          onCommit={(name) => edit(`Renamed to ${name}`, (now) => ({ ...now, name }))}
        />
        <TextField
          label="Pages"
          isCode
          value={wrapper.patterns.join('\n')}
          placeholder="https://example.com/books/*"
          onCommit={(text) => edit('Changed the URL patterns', (now) => ({ ...now, patterns: readPatterns(text) }))}
        >
          <span class="muted">One URL pattern a line. A star stands for any text.</span>
        </TextField>
        {!wrapper.patterns.length && (
          <Notice tone="warn">With no pattern, it is offered only for files in the viewer.</Notice>
        )}
      </div>
      {wrapper.list && (
        <div class="card stack">
          <h3>Records</h3>
          <Selectors locators={wrapper.list.locators} run={run} />
        </div>
      )}
      {allSlots(wrapper).map(({ name, examples, locators, rules, scope }) => {
        const status = statusOf(name);
        return (
          <div class="card stack slot" key={name}>
            <div class="row">
              <h3>{name}</h3>
              <span class="muted grow clip">{examples[0]?.value}</span>
              {status && <StatusBadge status={status} />}
            </div>
            <Selectors locators={locators} record={scope ? undefined : wrapper.list?.locators[0]} run={run} />
            <Rules
              rules={rules}
              onChange={(byKind) => edit(`Changed the rules of ${name}`, (now) => withRules(now, name, byKind))}
            />
          </div>
        );
      })}
    </>
  );
}
