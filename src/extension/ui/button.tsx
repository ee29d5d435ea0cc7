import type { ButtonHTMLAttributes } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  kind?: 'primary' | 'quiet' | 'danger';
  icon?: IconName;
  /** Its name and tooltip, where it has no text or its text is not enough. */
  label?: string;
}

export function Button({ kind, icon, label, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${kind ?? ''}`} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
