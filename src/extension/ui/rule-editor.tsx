import { useState } from 'preact/hooks';
import { describeRule, keysOfRule, RULE_KINDS, type Rule } from '../../wrapper/index.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';
import { Chooser } from './inputs.tsx';
import { Chip } from './status.tsx';

function RuleForm({ rule, onDone }: { rule?: Rule; onDone(rule?: Rule): void }) {
  const [kind, setKind] = useState(rule?.kind ?? 'prefix');
  const keys = keysOfRule(kind);
  const known = (name: string) => (rule?.kind === kind ? (rule as Record<string, unknown>)[name] : undefined) as string;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const { elements } = event.currentTarget as HTMLFormElement;
    const values = keys.map(([name]) => {
      const { type, value } = elements.namedItem(name) as HTMLInputElement;
      return [name, type === 'number' ? Number(value) : value];
    });
    // A rule that the user wrote is a veto.
    onDone({ kind, ...Object.fromEntries(values), pinned: true });
  }

  return (
    <form class="card stack" aria-label="Rule" onSubmit={submit}>
      <Chooser
        label="Rule"
        value={kind}
        options={Object.entries(RULE_KINDS).map(([kind, { title }]) => [kind as Rule['kind'], title])}
        onChoose={setKind}
      />
      {keys.map(([name, { label, input }]) => (
        <div class="field" key={kind + name}>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two controls */}
          <label>
            <span>{label}</span>
            {'type' in input ? (
              <input name={name} required defaultValue={known(name)} {...input} />
            ) : (
              <select name={name} aria-label={label}>
                {input.map((option) => (
                  <option key={option} selected={option === known(name)}>
                    {option}
                  </option>
                ))}
              </select>
            )}
          </label>
        </div>
      ))}
      <div class="row">
        <Button kind="primary" type="submit">
          Set rule
        </Button>
        <Button onClick={() => onDone()}>Cancel</Button>
      </div>
    </form>
  );
}

interface RulesProps {
  rules: Rule[];
  passes?: boolean[];
  /** Gets all the rules of each kind that changed. */
  onChange(rules: Record<string, Rule[]>): unknown;
}

export function Rules({ rules, passes, onChange }: RulesProps) {
  const [editing, setEditing] = useState<{ rule?: Rule }>();

  function replace(old: Rule | undefined, rule: Rule | undefined): void {
    const same = (other: Rule): boolean => JSON.stringify(other) === JSON.stringify(old);
    const next = [...rules.filter((other) => !same(other)), ...(rule ? [rule] : [])];
    const kinds = [old?.kind, rule?.kind].filter((kind) => !!kind);
    onChange(Object.fromEntries(kinds.map((kind) => [kind, next.filter((other) => other.kind === kind)])));
  }

  return (
    <>
      <ul class="rules row wrap" aria-label="Rules">
        {rules.map((rule, at) => {
          const text = describeRule(rule);
          const fails = passes?.[at] === false;
          return (
            <li key={text}>
              <Chip tone={fails ? 'bad' : rule.pinned ? 'info' : undefined}>
                {fails && <Icon name="alert" />}
                <button type="button" class="plain clip" title={`Edit: ${text}`} onClick={() => setEditing({ rule })}>
                  {fails && 'fails: '}
                  {text}
                </button>
                <Button
                  kind="quiet"
                  icon="pin"
                  label={`Require: ${text}`}
                  aria-pressed={!!rule.pinned}
                  onClick={() => replace(rule, { ...rule, pinned: !rule.pinned || undefined })}
                />
                <Button kind="quiet" icon="close" label={`Remove: ${text}`} onClick={() => replace(rule, undefined)} />
              </Chip>
            </li>
          );
        })}
        <li>
          <Button kind="quiet" icon="plus" onClick={() => setEditing({})}>
            Add a rule
          </Button>
        </li>
      </ul>
      {editing && (
        <RuleForm
          key={JSON.stringify(editing)}
          rule={editing.rule}
          onDone={(rule) => {
            if (rule) replace(editing.rule, rule);
            setEditing(undefined);
          }}
        />
      )}
    </>
  );
}
