import { useRef, useState } from 'preact/hooks';
import { describeRule, type Rule } from '../../wrapper/index.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';
import { type RulesByKind, ruleEdit } from './rule-edits.ts';
import { RuleForm } from './rule-form.tsx';
import { Chip } from './status.tsx';

interface RuleEditorProps {
  rules: Rule[];
  /** For each rule, whether the value on this page passes it. */
  passes?: boolean[];
  onChange(rules: RulesByKind): unknown;
}

export function RuleEditor({ rules, passes, onChange }: RuleEditorProps) {
  const [editing, setEditing] = useState<{ rule?: Rule }>();
  const editor = useRef<HTMLDivElement>(null);
  const replace = (old: Rule | undefined, rule: Rule | undefined): unknown => onChange(ruleEdit(rules, old, rule));

  function closeForm(): void {
    // The form is also closed when another has taken its place.
    setEditing((now) => (now === editing ? undefined : now));
    if (editor.current?.querySelector('form:focus-within'))
      editor.current.querySelector<HTMLElement>('li > button')?.focus();
  }

  return (
    <div ref={editor} class="stack">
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
          onSet={(rule) => replace(editing.rule, rule)}
          onClose={closeForm}
        />
      )}
    </div>
  );
}
