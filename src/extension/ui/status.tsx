import type { ComponentChildren } from 'preact';
import type { Status } from '../../wrapper/index.ts';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'info' | 'warn' | 'bad';

export function Badge({ tone, icon, children }: { tone?: Tone; icon: IconName; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone ?? ''}`}>
      <Icon name={icon} />
      {children}
    </span>
  );
}

const LOOKS: Record<Status, [Tone, IconName, string]> = {
  ok: ['good', 'check', 'OK'],
  repaired: ['info', 'swap', 'Repaired'],
  uncertain: ['warn', 'question', 'Uncertain'],
  missing: ['bad', 'close', 'Missing'],
};

/** An icon and a word, so that no status is told by colour alone. */
export function StatusBadge({ status, needsAttention = true }: { status: Status; needsAttention?: boolean }) {
  if (status === 'missing' && !needsAttention) return <Badge icon="dash">None here</Badge>;
  const [tone, icon, word] = LOOKS[status];
  return (
    <Badge tone={tone} icon={icon}>
      {word}
    </Badge>
  );
}

/** A short phrase, such as a rule. It may hold quiet buttons. */
export function Chip({ tone, children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`chip ${tone ?? ''}`}>{children}</span>;
}

interface NoticeProps {
  tone?: Tone;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone = 'info', action, children }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'check' : tone === 'info' ? 'info' : 'alert'} />
      <div class="grow">{children}</div>
      {action}
    </div>
  );
}
