import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { keysOfRule, RULE_KINDS, type Rule } from '../../wrapper/index.ts';
import { Button } from './button.tsx';
import { Chooser } from './inputs.tsx';
import { useOpenForm } from './open-forms.ts';
import { ruleFrom, textsOf } from './rule-edits.ts';
import { Notice } from './status.tsx';

const KINDS = Object.entries(RULE_KINDS).map(([kind, { title }]): [Rule['kind'], string] => [
  kind as Rule['kind'],
  title,
]);

interface RuleFormProps {
  /** Absent for a new one. */
  rule?: Rule;
  onSet(rule: Rule): void;
  onClose(): void;
}

/** Stays open, with what was typed, until that makes a rule or the user cancels. */
export function RuleForm({ rule, onSet, onClose }: RuleFormProps) {
  const [kind, setKind] = useState(rule?.kind ?? 'prefix');
  const [typed, setTyped] = useState<Record<string, string>>();
  const [error, setError] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const isClosed = useRef(false);
  const texts = { ...textsOf(kind, rule), ...typed };

  function close(): void {
    isClosed.current = true;
    onClose();
  }
  function submit(): boolean {
    try {
      onSet(ruleFrom(kind, texts));
      close();
    } catch (error) {
      setError((error as Error).message);
      form.current?.querySelector('input')?.focus();
    }
    return isClosed.current;
  }
  useOpenForm(() => isClosed.current || !typed || submit());
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  useLayoutEffect(() => form.current?.scrollIntoView({ block: 'nearest' }), [error]);

  // A sandboxed page fires no submit event, so the form reads its own keys.
  function onKeyDown(event: KeyboardEvent): void {
    const isSubmit = event.key === 'Enter' && !event.isComposing && (event.target as Element).matches('input');
    if (!isSubmit && event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    if (isSubmit) submit();
    else close();
  }
  function chooseKind(chosen: Rule['kind']): void {
    setKind(chosen);
    setTyped({});
    setError(undefined);
  }

  return (
    <form ref={form} class="card stack" aria-label="Rule" onKeyDown={onKeyDown}>
      <Chooser label="Rule" value={kind} options={KINDS} onChoose={chooseKind} />
      {keysOfRule(kind).map(([name, { label, input }]) => {
        const type = (text: string): void => setTyped({ ...typed, [name]: text });
        return 'type' in input ? (
          <div class="field" key={kind + name}>
            <label>
              <span>{label}</span>
              <input name={name} value={texts[name]} onInput={(event) => type(event.currentTarget.value)} {...input} />
            </label>
          </div>
        ) : (
          <Chooser
            key={kind + name}
            label={label}
            value={texts[name] as string}
            options={input.map((option) => [option, option])}
            onChoose={type}
          />
        );
      })}
      {error && <Notice tone="bad">{error}</Notice>}
      <div class="row">
        <Button kind="primary" onClick={submit}>
          Set rule
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </form>
  );
}
