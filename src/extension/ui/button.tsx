import type { ButtonHTMLAttributes } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  kind?: 'primary' | 'quiet' | 'danger';
  icon?: IconName;
  /** Its name and tooltip, where it has no text or its text is not enough. */
  label?: string;
  /** Every click of a quick series counts, as on Undo. */
  repeats?: boolean;
}

/** A double click counts once, since its second click would act on whatever the first has moved under the pointer. */
export function Button({ kind, icon, label, repeats, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ''}`}
      aria-label={label}
      title={label}
      onClick={(event) => (event.detail > 1 && !repeats ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** Shows or hides what only some users need. */
export function DetailsButton({ isOn, onFlip }: { isOn: boolean; onFlip(on: boolean): void }) {
  return (
    <Button kind="quiet" repeats aria-expanded={isOn} onClick={() => onFlip(!isOn)}>
      Details
      <Icon name="chevron" />
    </Button>
  );
}
