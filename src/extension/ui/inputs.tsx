import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

interface TextFieldProps {
  label: string;
  value: string;
  /** Called on Enter, or on leaving the field, with a text that has changed. Escape puts the old text back. */
  onCommit(text: string): unknown;
  onType?(text: string): void;
  placeholder?: string;
  isCode?: boolean;
  children?: ComponentChildren;
}

export function TextField({ label, value, onCommit, onType, placeholder, isCode, children }: TextFieldProps) {
  const [typed, setTyped] = useState<string>();
  useLayoutEffect(() => setTyped(undefined), [value]);

  function type(text: string | undefined): void {
    setTyped(text);
    onType?.(text ?? value);
  }
  const shared = {
    value: typed ?? value,
    'data-field': label,
    placeholder,
    spellcheck: false,
    onInput: (event: Event) => type((event.currentTarget as HTMLInputElement).value),
    onBlur(event: Event) {
      const text = (event.currentTarget as HTMLInputElement).value.trim();
      if (text !== value) onCommit(text);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Escape') type(undefined);
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      const field = event.currentTarget as HTMLElement;
      field.blur();
      field.focus();
    },
  };
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two controls */}
      <label>
        <span>{label}</span>
        {isCode ? <textarea class="code" rows={2} {...shared} /> : <input type="text" dir="auto" {...shared} />}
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

export function Switch({ label, isOn, onFlip }: { label: string; isOn?: boolean; onFlip(on: boolean): unknown }) {
  return (
    <label class="row">
      <input type="checkbox" checked={!!isOn} onChange={({ currentTarget }) => onFlip(currentTarget.checked)} />
      {label}
    </label>
  );
}
