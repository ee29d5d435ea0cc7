import { useState } from 'preact/hooks';
import {
  allSlots,
  childWrapper,
  NameSchema,
  type Slot,
  type Wrapper,
  withChild,
  withSlot,
} from '../../../wrapper/index.ts';
import { titleOf } from '../../labelling/diagnosis.ts';
import { type Entry, readPatterns } from '../../protocol/index.ts';
import { parsePlainly } from '../../protocol/parse.ts';
import { FoundAt, Notice, PagesField, RuleEditor, SlotRow, TextField } from '../../ui/index.ts';
import { type RulesByKind, replaceRules } from '../../ui/rule-edits.ts';
import type { Run } from '../shared/activity.tsx';
import type { Rewrite } from '../shared/edits.ts';
import { Selectors } from '../shared/selectors.tsx';

interface SettingsProps {
  entry: Entry;
  /** Saves the wrapper that `rewrite` gives, or shows its error. */
  edit(note: string, rewrite: Rewrite): void;
  run: Run;
}

function withRules(wrapper: Wrapper, name: string, byKind: RulesByKind, child?: string): Wrapper {
  if (child) return withChild(wrapper, withRules(childWrapper(wrapper, child), name, byKind));
  const slot = allSlots(wrapper).find((each) => each.name === name) as Slot;
  return withSlot(wrapper, { ...slot, rules: replaceRules(slot.rules, byKind) });
}

/** The wrapper's own slots, or those of a child list. */
function Slots({ entry, edit, run, child }: SettingsProps & { child?: string }) {
  const wrapper = child ? childWrapper(entry.wrapper, child) : entry.wrapper;
  const { list } = wrapper;
  const healthOf = (slot?: string) => entry.health?.slots.find(({ name }) => name === titleOf({ child, slot }));
  // No slot has a blank name, so that stands for the records.
  const [open, setOpen] = useState<string>();
  const opening = (name: string) => ({
    isOpen: open === name,
    onToggle: () => setOpen(open === name ? undefined : name),
  });
  return (
    <ul class="slots" aria-label={child ? `Slots of ${child}` : 'Slots'}>
      {list && (
        <SlotRow
          name={child ?? 'Records'}
          value={child ? 'A list inside each record' : 'One for each row of the data'}
          status={child ? healthOf()?.status : entry.health?.list}
          {...opening('')}
        >
          <FoundAt locators={list.locators} />
          <Selectors locators={list.locators} run={run} />
        </SlotRow>
      )}
      {allSlots(wrapper).map(({ name, examples, locators, rules, scope }) => (
        <SlotRow key={name} {...healthOf(name)} name={name} value={examples[0]?.value} {...opening(name)}>
          <FoundAt locators={locators} />
          <Selectors locators={locators} record={scope ? undefined : list?.locators[0]} run={run} />
          <RuleEditor
            rules={rules}
            onChange={(byKind) =>
              edit(`Changed the rules of ${titleOf({ child, slot: name })}`, (now) =>
                withRules(now, name, byKind, child),
              )
            }
          />
        </SlotRow>
      ))}
    </ul>
  );
}

export function Settings(props: SettingsProps) {
  const { entry, edit } = props;
  const { name, patterns } = entry.wrapper;
  return (
    <>
      <div class="card stack">
        <TextField
          label="Name"
          value={name}
          onCommit={(to) => edit(`Renamed to ${to}`, (now) => ({ ...now, name: parsePlainly(NameSchema, to) }))}
        />
        <PagesField
          patterns={patterns}
          onCommit={(text) => edit('Changed its pages', (now) => ({ ...now, patterns: readPatterns(text) }))}
        />
        {!patterns.length && <Notice tone="warn">With no pages, it is offered only for files in the viewer.</Notice>}
      </div>
      <Slots {...props} />
      {entry.wrapper.children?.map(({ name }) => (
        <Slots key={name} {...props} child={name} />
      ))}
    </>
  );
}
