import { type Locator, NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { Button, Chooser, DetailsButton, FoundAt, Switch, TextField } from '../../ui/index.ts';
import type { Details } from '../draft/details.ts';
import type { Settings } from '../draft/draft.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';
import { CleanUp } from './clean.tsx';
import { SlotDetails } from './slot-details.tsx';

interface SlotProps {
  session: Session;
  slot: Slot;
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

/** What a slot has as a column of the data, which the paging control is not. */
function Column({ session, slot, details }: SlotProps & { details?: Details }) {
  const { name } = slot;
  const set = (settings: Settings) => session.edit({ kind: 'set', slot: name, settings });
  return (
    <>
      <TextField label="Name" value={name} onCommit={(to) => session.edit({ kind: 'rename', slot: name, name: to })} />
      {details && <Source session={session} slot={slot} details={details} />}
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
          onFlip={(many) => session.edit({ kind: 'many', slot: name, many })}
        />
        {session.state.work.wrapper?.list && (
          <Switch
            label="Once a page"
            hint="Read it once, and repeat it on each record"
            isOn={!!slot.scope}
            onFlip={(once) => session.edit({ kind: 'scope', slot: name, once })}
          />
        )}
      </div>
    </>
  );
}

interface SlotEditorProps extends SlotProps {
  /** A stored selector reads this page. */
  isFound: boolean;
  isDetailed: boolean;
  onDetailed(on: boolean): void;
}

export function SlotEditor({ session, slot, isFound, isDetailed, onDetailed }: SlotEditorProps) {
  const { name } = slot;
  const { previews, work, aim } = session.state;
  const details = previews.get(session.frameOf(name))?.details;
  const locator = details?.locator ?? (slot.locators[0] as Locator);
  const isLabelledHere = draftIn(work, session.frameOf(name)).labels.some((label) => label.slot === name);
  const relabel = isLabelledHere ? 'Pick another value' : 'Label it on this page';
  return (
    <>
      {name !== NEXT_SLOT && <Column session={session} slot={slot} details={details} />}
      {isFound && <FoundAt locators={[locator]} />}
      <div class="row">
        <Button icon="pick" aria-pressed={aim === name} onClick={() => session.aimAt(name)}>
          {work.wrapper?.list || slot.many ? 'Label another example' : relabel}
        </Button>
        <span class="grow" />
        <DetailsButton isOn={isDetailed} onFlip={onDetailed} />
      </div>
      {isDetailed && <SlotDetails session={session} slot={slot} locator={locator} passes={details?.passes} />}
    </>
  );
}
