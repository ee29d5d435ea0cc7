import { type Locator, shortSelector, shownSelector } from '../../wrapper/index.ts';

/** A selector in its short form, with the XPath as its tooltip. */
export function ShortSelector({ locator }: { locator: Pick<Locator, 'xpath' | 'attribute'> }) {
  return (
    <code class="short-selector" title={shownSelector(locator)}>
      {shortSelector(locator)}
    </code>
  );
}

/** What a broken slot gave when it was labelled, and where from. A list's records have no value. */
export function Was({ value, locators: [newest] }: { value?: string; locators: Locator[] }) {
  return (
    <p class="was muted">
      Was {value && <bdi class="old-value clip">{value}</bdi>} at {newest && <ShortSelector locator={newest} />}
    </p>
  );
}

/** Where a slot is read: at one selector for each layout. */
export function FoundAt({ locators }: { locators: Locator[] }) {
  return (
    <p class="muted">
      Found at{' '}
      {locators.map((locator, at) => [at > 0 && ' or ', <ShortSelector key={locator.xpath} locator={locator} />])}
    </p>
  );
}
