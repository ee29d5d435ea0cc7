import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { List } from '../../../wrapper/index.ts';
import { Button, DetailsButton, Notice, Was } from '../../ui/index.ts';
import { diagnoseRecords } from '../diagnosis.ts';
import type { Session } from '../session.ts';
import { Decision, SkipDecision } from './decision.tsx';
import { type Group, groupOf } from './group.ts';
import { Offer, OfferChoices } from './offer.tsx';

function Records({ group, children }: { group: Group; children: ComponentChildren }) {
  const diagnosis = diagnoseRecords(group.wrapper.list as List, group.extraction);
  const { value, isFound, explanation, locators } = diagnosis;
  const [isDetailed, setDetailed] = useState(false);
  return (
    <div class="records stack">
      <div class="row">
        <strong class="grow" role="status">
          {value || 'The list has changed'}
        </strong>
        {!group.draftOf().base && (
          <Button kind="quiet" onClick={() => group.edit({ kind: 'list', repeats: false })}>
            Not a list
          </Button>
        )}
        {diagnosis.candidates.length > 0 && !isFound && <DetailsButton isOn={isDetailed} onFlip={setDetailed} />}
      </div>
      {isFound ? (
        <p class="muted">Click more values in any record. The × beside a row leaves that record out.</p>
      ) : (
        <>
          {explanation && <p>{explanation}</p>}
          <Was locators={locators} />
          <Decision {...{ group, diagnosis, isDetailed }} />
        </>
      )}
      {children}
      <SkipDecision {...{ group, diagnosis }} />
    </div>
  );
}

/** The offer of similar records or, once there is a list, its count and health. */
export function ListBar({ session }: { session: Session }) {
  const { previews, extraction, work } = session.state;
  const offer = previews.get(session.frameOf())?.offer;
  if (extraction?.page === 'other') {
    return <Notice tone="warn">This is not the kind of page that the wrapper was labelled on.</Notice>;
  }
  if (!extraction?.list || !work.wrapper?.list || offer?.choices.includes('slot'))
    return offer ? <Offer session={session} offer={offer} /> : null;
  return (
    <Records group={groupOf(session, work.wrapper, extraction)}>
      {offer && (
        <div class="row wrap">
          <span class="muted">Or keep them in one record:</span>
          <OfferChoices session={session} offer={offer} isQuiet />
        </div>
      )}
    </Records>
  );
}
