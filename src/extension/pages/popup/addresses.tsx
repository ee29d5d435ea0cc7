import { withoutCredentials } from '../../../text/credentials.ts';
import { count } from '../../../text/phrases.ts';
import { expandRange, LIMITS, readAddresses, type Wrapper } from '../../../wrapper/index.ts';
import { Button } from '../../ui/index.ts';
import type { Actions } from './actions.ts';

function withStarts({ starts: _, ...wrapper }: Wrapper, text: string): Wrapper {
  const starts = [...new Set(readAddresses(text))];
  const secret = starts.find((address) => withoutCredentials(address) !== address);
  if (secret)
    throw new Error(`${withoutCredentials(secret)} came with a password or a token, which a wrapper never holds.`);
  if (starts.length > LIMITS.starts)
    throw new Error(`That is over the limit of ${count(LIMITS.starts, 'line')}. A range such as [1-50] is one.`);
  // It throws for a range that is too long.
  starts.forEach(expandRange);
  return starts.length ? { ...wrapper, starts } : wrapper;
}

/** Pasted addresses to collect from. They are saved with the wrapper, so a schedule and the command have them too. */
export function Addresses({ wrapper: { starts = [] }, actions }: { wrapper: Wrapper; actions: Actions }) {
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get('addresses'));
    void actions.change('Changed its addresses', (now) => withStarts(now, text));
  }
  return (
    <details class="addresses">
      <summary>{starts.length ? 'Its addresses' : 'Collect from a list of addresses'}</summary>
      <form class="stack" onSubmit={save}>
        <textarea
          class="code"
          name="addresses"
          aria-label="Addresses"
          rows={4}
          wrap="off"
          spellcheck={false}
          placeholder={'https://example.com/lamps\nhttps://example.com/mugs?page=[1-5]'}
          defaultValue={starts.join('\n')}
        />
        <div class="row">
          <span class="grow muted">One a line. [1-5] is a range.</span>
          <Button type="submit">Save addresses</Button>
        </div>
      </form>
    </details>
  );
}
