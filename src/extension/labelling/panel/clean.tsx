import type { Clean } from '../../../wrapper/index.ts';
import { Button, Chooser, TextField } from '../../ui/index.ts';

interface CleanProps {
  clean: Clean | undefined;
  onChange(clean: Clean | undefined): unknown;
}

const TYPES: [Clean['type'], string][] = [
  [undefined, 'Text'],
  ['number', 'Number'],
  ['currency', 'Currency'],
  ['date', 'Date'],
  ['url', 'Absolute URL'],
  ['paragraphs', 'Paragraphs'],
  ['markdown', 'Markdown'],
  ['html', 'HTML'],
];

function changed(clean: Clean | undefined, change: Clean): Clean | undefined {
  const steps = Object.entries({ ...clean, ...change }).filter(([, value]) => value);
  return steps.length ? Object.fromEntries(steps) : undefined;
}

function offerOf({ type, caption }: Clean): string {
  const read = type && `Read as ${type === 'url' ? 'a URL' : `a ${type}`}`;
  return read && caption ? `${read}, without “${caption}”` : (read ?? `Drop “${caption}”`);
}

/** A slot's type, with the one that its value suggests. */
export function CleanUp({ clean, suggested, onChange }: CleanProps & { suggested?: Clean }) {
  return (
    <Chooser label="Type" value={clean?.type} options={TYPES} onChoose={(type) => onChange(changed(clean, { type }))}>
      {suggested && !clean && (
        <Button icon="check" onClick={() => onChange(suggested)}>
          {offerOf(suggested)}
        </Button>
      )}
    </Chooser>
  );
}

const STEPS = [
  ['caption', 'Drop', 'A caption, such as Price:'],
  ['pattern', 'Keep', 'A regular expression, such as (\\d+) pages'],
  ['locale', 'Locale', 'Of numbers and dates, such as de or en-GB'],
] as const;

export function CleanUpDetails({ clean, onChange }: CleanProps) {
  return (
    <details open={STEPS.some(([step]) => clean?.[step]) || undefined}>
      <summary class="muted">More clean-up</summary>
      <div class="stack">
        {STEPS.map(([step, label, placeholder]) => (
          <TextField
            key={step}
            label={label}
            placeholder={placeholder}
            value={clean?.[step] ?? ''}
            onCommit={(text) => onChange(changed(clean, { [step]: text }))}
          />
        ))}
      </div>
    </details>
  );
}
