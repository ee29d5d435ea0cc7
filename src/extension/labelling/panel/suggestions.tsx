import { useEffect, useMemo, useReducer } from 'preact/hooks';
import { describeSuggestion } from '../../../learn/suggest/suggestion.ts';
import { quote } from '../../../text/phrases.ts';
import { type Extraction, fieldsOf, isDelivered, NEXT_SLOT } from '../../../wrapper/index.ts';
import { Button, Notice, shownValue } from '../../ui/index.ts';
import { Switch } from '../../ui/inputs.tsx';
import type { SuggestionPreview } from '../frames/suggesting.ts';
import type { Session } from '../session.ts';
import { afterChanges } from '../stage.ts';
import { Suggestions } from '../suggestions.ts';

const PREVIEW_ROWS = 4;
const COLUMN_WIDTH = 110;
const REFRESH_DELAY = 1000;

/** The suggestions for as long as the panel has no slots. They are made afresh after a pause, as the page may differ. */
export function useSuggestions(session: Session): Suggestions | undefined {
  const { mode, work } = session.state;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const isWanted = mode === 'picking' && !work.wrapper;
  const suggestions = useMemo(
    () => (isWanted ? new Suggestions(session.router, () => redraw(undefined)) : undefined),
    [isWanted],
  );
  useEffect(() => {
    if (!suggestions) return undefined;
    const stop = new AbortController();
    afterChanges(session.router.scene.stage, REFRESH_DELAY, suggestions.refresh, stop.signal);
    void suggestions.look();
    return () => {
      stop.abort();
      void suggestions.stop();
    };
  }, [suggestions]);
  return suggestions;
}

function firstValue(extraction: Extraction | undefined, name: string): string {
  const field = fieldsOf(extraction, name).find(isDelivered);
  return field ? shownValue(field.value) : '';
}

function Rows({ preview: { draft, extraction } }: { preview: SuggestionPreview }) {
  const names = draft.wrapper?.slots.map(({ name }) => name) ?? [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="first-rows" aria-label="The first rows" tabIndex={0}>
      <table style={{ minWidth: `${names.length * COLUMN_WIDTH}px` }}>
        <thead>
          <tr>
            {names.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {extraction.records.slice(0, PREVIEW_ROWS).map((fields, at) => (
            <tr key={at}>
              {names.map((name) => (
                <td key={name} dir="auto">
                  {fields[name] && isDelivered(fields[name]) ? shownValue(fields[name].value) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Column({ suggestions, name }: { suggestions: Suggestions; name: string }) {
  const { choices, whole } = suggestions.state;
  const [isOn, shown] = [!choices.without.includes(name), new Map(choices.renamed).get(name) ?? name];
  const value = firstValue(whole, name);
  return (
    <li class={isOn ? undefined : 'off'}>
      <input
        type="checkbox"
        aria-label={`Keep ${shown}`}
        checked={isOn}
        onChange={({ currentTarget }) => suggestions.tick(name, currentTarget.checked)}
      />
      {/* It keeps what is being typed when the panel is drawn again. */}
      <input
        type="text"
        aria-label={`Name of ${name}`}
        maxLength={200}
        spellcheck={false}
        disabled={!isOn}
        defaultValue={shown}
        onChange={({ currentTarget }) => suggestions.rename(name, currentTarget.value.trim())}
      />
      <span class="muted" dir="auto" title={value}>
        {value}
      </span>
    </li>
  );
}

/** The suggestion on show, with its slots to untick or rename, and the way to the others. */
export function SuggestionCard({ suggestions }: { suggestions: Suggestions }) {
  const { all, at, choices, whole, preview, problem } = suggestions.state;
  const suggested = all?.[at];
  if (!all) return <p class="muted">Looking for a list or an item…</p>;
  if (!suggested || !preview) return null;
  const next = whole?.next?.raw?.trim();
  const step = (by: number) => () => suggestions.show((at + by + all.length) % all.length);
  return (
    <section class="suggestion stack" aria-label="Suggestion">
      <div class="row">
        <h2 class="grow" aria-live="polite">
          {describeSuggestion({ ...suggested, records: preview.extraction.records.length })}
        </h2>
        {all.length > 1 && (
          <>
            <Button kind="quiet" icon="chevron" label="Previous suggestion" repeats onClick={step(-1)} />
            <span class="muted">
              {at + 1} of {all.length}
            </span>
            <Button kind="quiet" icon="chevron" label="Next suggestion" repeats onClick={step(1)} />
          </>
        )}
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {preview.extraction.list && <Rows preview={preview} />}
      <ul key={at} class="columns" aria-label="Suggested slots">
        {suggestions.names.map((name) => (
          <Column key={name} suggestions={suggestions} name={name} />
        ))}
      </ul>
      {whole?.next && (
        <Switch
          label={next ? `Read later pages too, by ${quote(next)}` : 'Read later pages too'}
          isOn={!choices.without.includes(NEXT_SLOT)}
          onFlip={(isOn) => suggestions.tick(NEXT_SLOT, isOn)}
        />
      )}
    </section>
  );
}

/** Makes the suggestion on show the user's work: to go on with, or to save as it is. */
export function SuggestionButtons({ session, suggestions }: { session: Session; suggestions: Suggestions }) {
  async function take(): Promise<boolean> {
    // Pressing a button commits the name that was being typed, which may be refused.
    await suggestions.settled;
    const { preview, problem } = suggestions.state;
    if (preview && !problem) await session.take(preview);
    return Boolean(preview && !problem);
  }
  return (
    <>
      <Button icon="pick" title="Take it, and go on clicking" onClick={take}>
        Add to it
      </Button>
      <Button kind="primary" icon="check" onClick={async () => (await take()) && session.save()}>
        Save
      </Button>
    </>
  );
}
