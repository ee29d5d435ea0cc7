import { type Locator, NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { Button, Chooser, DetailsButton, FoundAt, Switch, TextField } from '../../ui/index.ts';
import type { Details } from '../draft/details.ts';
import type { Settings } from '../draft/draft.ts';
import { CleanUp } from './clean.tsx';
import type { Group } from './group.ts';
import { SlotDetails } from './slot-details.tsx';

interface SlotProps {
  group: Group;
  slot: Slot;
}

function Source({ group, slot, details: { sources } }: SlotProps & { details: Details }) {
  const link = sources.find(({ name, isCurrent }) => name === 'Link' && !isCurrent);
  const isTaken = group.wrapper.slots.some(({ examples }) => examples[0]?.value.startsWith(link?.sample ?? ''));
  return (
    <Chooser
      label="Takes"
      value={sources.find(({ isCurrent }) => isCurrent)}
      options={sources.map((source) => [source, `${source.name}: ${source.sample}`])}
      onChoose={(source) => source && group.edit({ kind: 'take', slot: slot.name, picked: source.picked })}
    >
      {link && !isTaken && (
        <Button icon="plus" onClick={() => group.edit({ kind: 'add', picked: link.picked }, slot.name)}>
          Add its link as a slot
        </Button>
      )}
    </Chooser>
  );
}

const SCOPES = [
  ['page', 'Once a page', 'Read it once, and repeat it on each record'],
  ['heading', 'Heading', 'It stands over a group of records, and each gets its own'],
] as const;

/** What a slot has as a column of the data, which the paging control is not. */
function Column({ group, slot, details, isDetailed }: SlotProps & { details?: Details; isDetailed: boolean }) {
  const { name } = slot;
  const set = (settings: Settings) => group.edit({ kind: 'set', slot: name, settings });
  return (
    <>
      <TextField label="Name" value={name} onCommit={(to) => group.edit({ kind: 'rename', slot: name, name: to })} />
      {details && <Source group={group} slot={slot} details={details} />}
      <CleanUp clean={slot.clean} suggested={details?.suggested} onChange={(clean) => set({ clean: clean ?? null })} />
      <div class="switches row wrap">
        <Switch
          label="Optional"
          hint="Some pages lack it, and that needs no repair"
          isOn={slot.optional}
          onFlip={(optional) => set({ optional })}
        />
        <Switch
          label="Many values"
          hint="Take every one like it, as with tags"
          isOn={slot.many}
          onFlip={(many) => group.edit({ kind: 'many', slot: name, many })}
        />
        {group.wrapper.list &&
          (!group.child || slot.scope) &&
          SCOPES.map(([scope, label, hint]) => (
            <Switch
              key={scope}
              {...{ label, hint }}
              isOn={slot.scope === scope}
              onFlip={(isOn) => group.edit({ kind: 'scope', slot: name, scope: isOn ? scope : 'record' })}
            />
          ))}
      </div>
      {(slot.nonValues || isDetailed) && (
        <TextField
          label="No value"
          shape="lines"
          placeholder="Price on request"
          value={slot.nonValues?.join('\n') ?? ''}
          onCommit={(text) => set({ nonValues: [...new Set(text.split(/\s*\n\s*/).filter(Boolean))] })}
        >
          <p class="note muted">One text a line. Each leaves the cell empty, with no warning.</p>
        </TextField>
      )}
    </>
  );
}

interface SlotEditorProps extends SlotProps {
  /** A stored selector reads this page. */
  isFound: boolean;
  isDetailed: boolean;
  onDetailed(on: boolean): void;
}

export function SlotEditor({ group, slot, isFound, isDetailed, onDetailed }: SlotEditorProps) {
  const { name } = slot;
  const details = group.session.state.previews.get(group.frameOf(name))?.details;
  const locator = details?.locator ?? (slot.locators[0] as Locator);
  const isLabelledHere = group.draftOf(name).labels.some((label) => label.slot === name);
  const relabel = isLabelledHere ? 'Pick another value' : 'Label it on this page';
  return (
    <>
      {name !== NEXT_SLOT && <Column {...{ group, slot, details, isDetailed }} />}
      {isFound && <FoundAt locators={[locator]} />}
      <div class="row">
        <Button icon="pick" aria-pressed={group.aim === name} onClick={() => group.aimAt(name)}>
          {group.wrapper.list || slot.many ? 'Label another example' : relabel}
        </Button>
        <span class="grow" />
        <DetailsButton isOn={isDetailed} onFlip={onDetailed} />
      </div>
      {isDetailed && <SlotDetails group={group} slot={slot} locator={locator} passes={details?.passes} />}
    </>
  );
}
