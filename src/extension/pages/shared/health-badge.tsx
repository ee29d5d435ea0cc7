import { attentionCount, type Health } from '../../protocol/index.ts';
import { Badge } from '../../ui/index.ts';
import { needAttention } from './words.ts';

export function HealthBadge({ health }: { health?: Health }) {
  if (!health) return <Badge icon="info">Not checked</Badge>;
  if (health.trouble && !attentionCount(health))
    return (
      <Badge tone="warn" icon="alert">
        Needs attention
      </Badge>
    );
  if (health.page === 'other') return <Badge icon="question">Another kind of page</Badge>;
  const slots = attentionCount(health);
  return (
    <Badge tone={slots ? 'warn' : 'good'} icon={slots ? 'alert' : 'check'}>
      {slots ? needAttention(slots) : 'Healthy'}
    </Badge>
  );
}
