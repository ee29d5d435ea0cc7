import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface TextFieldProps {
  label: string;
  value: string;
  /** Called on Enter, or on leaving the field, with a text that has changed. Escape puts the old text back. */
  onCommit(text: string): unknown;
  onType?(text: string): void;
  placeholder?: string;
  /** `code` wraps one long line. In `lines`, Enter also starts a new one. */
  shape?: 'code' | 'lines';
  children?: ComponentChildren;
}

export function TextField({ label, value, onCommit, onType, placeholder, shape, children }: TextFieldProps) {
  const [typed, setTyped] = useState<string>();
  /** What Enter last committed in a box of lines, for as long as the user goes on typing there. */
  const committed = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (committed.current === undefined) setTyped(undefined);
  }, [value]);

  function type(text: string | undefined): void {
    setTyped(text);
    onType?.(text ?? value);
  }
  const textIn = ({ currentTarget }: Event): string => (currentTarget as HTMLInputElement).value.trim();

  function onEnter(event: KeyboardEvent): void {
    if (shape === 'lines') {
      if (textIn(event) !== (committed.current ?? value)) onCommit(textIn(event));
      committed.current = textIn(event);
      return;
    }
    event.preventDefault();
    const field = event.currentTarget as HTMLElement;
    field.blur();
    field.focus();
  }
  const shared = {
    value: typed ?? value,
    'data-field': label,
    placeholder,
    spellcheck: false,
    onInput: (event: Event) => type((event.currentTarget as HTMLInputElement).value),
    onBlur(event: Event) {
      committed.current = undefined;
      if (textIn(event) === value) setTyped(undefined);
      else onCommit(textIn(event));
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Escape') type(undefined);
      if (event.key === 'Enter' && !event.isComposing) onEnter(event);
    },
  };
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two controls */}
      <label>
        <span>{label}</span>
        {shape ? <textarea class="code" rows={2} {...shared} /> : <input type="text" dir="auto" {...shared} />}
      </label>
      {children}
    </div>
  );
}

interface ChooserProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChoose(value: Value): unknown;
  children?: ComponentChildren;
}

export function Chooser<Value>({ label, value, options, onChoose, children }: ChooserProps<Value>) {
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <select
          aria-label={label}
          value={options.findIndex(([option]) => option === value)}
          onChange={({ currentTarget }) => onChoose(options[currentTarget.selectedIndex]?.[0] as Value)}
        >
          {options.map(([, text], at) => (
            <option key={text} value={at}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {children}
    </div>
  );
}

interface SwitchProps {
  label: string;
  /** What it means, as a tooltip. */
  hint?: string;
  isOn?: boolean;
  onFlip(on: boolean): unknown;
}

export function Switch({ label, hint, isOn, onFlip }: SwitchProps) {
  return (
    <label class="row" title={hint}>
      <input type="checkbox" checked={!!isOn} onChange={({ currentTarget }) => onFlip(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** A wrapper's URL patterns. */
export function PagesField({ patterns, onCommit }: { patterns: string[]; onCommit(text: string): unknown }) {
  return (
    <TextField
      label="Pages"
      shape="lines"
      placeholder="https://example.com/books/*"
      value={patterns.join('\n')}
      onCommit={onCommit}
    >
      <p class="note muted">One address a line. A star stands for any text.</p>
    </TextField>
  );
}
