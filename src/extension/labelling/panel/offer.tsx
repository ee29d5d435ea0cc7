import { count } from '../../../text/phrases.ts';
import { Button } from '../../ui/index.ts';
import type { OfferChoice } from '../draft/offer.ts';
import type { Preview } from '../frames/messages.ts';
import type { Session } from '../session.ts';

interface OfferProps {
  session: Session;
  offer: NonNullable<Preview['offer']>;
}

const HINTS: Record<OfferChoice, string> = {
  rows: 'Each becomes a row of the data',
  list: 'They stay within one record, as a product’s reviews do',
  many: 'One slot takes them all, as with tags',
  slot: 'It is a different value',
};

export function OfferChoices({
  session,
  offer: { choices, count, child },
  isQuiet,
}: OfferProps & { isQuiet?: boolean }) {
  const titles: Record<OfferChoice, string> = {
    rows: `Take all ${count.toLocaleString('en')}`,
    list: 'As a list inside',
    many: 'As many values',
    slot: 'As another slot',
  };
  return (
    <>
      {choices.map((choice, at) => (
        <Button
          key={choice}
          kind={at || isQuiet ? undefined : 'primary'}
          title={HINTS[choice]}
          onClick={() => session.edit({ kind: 'answer', choice, child })}
        >
          {titles[choice]}
        </Button>
      ))}
    </>
  );
}

/** Asks what to make of records that repeat. */
export function Offer({ session, offer }: OfferProps) {
  const { choices, slots } = offer;
  const isSecondClick = choices.includes('slot');
  return (
    <div class="records stack">
      <strong role="status">
        {isSecondClick && offer.count < 2 ? `That is like “${slots[0]}”` : count(offer.count, 'similar record')}
      </strong>
      <p class="muted">
        {choices.includes('list')
          ? 'A list inside keeps them within one record, as a product has its reviews. Many values suit tags.'
          : isSecondClick
            ? `“${slots[0]}” can take them all, as with tags.`
            : 'Click the same value in another record to confirm or correct them.'}
      </p>
      <div class="row wrap">
        <OfferChoices session={session} offer={offer} />
        {!isSecondClick && <Button onClick={() => session.edit({ kind: 'list', repeats: false })}>Not a list</Button>}
      </div>
    </div>
  );
}
