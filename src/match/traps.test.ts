import { expect, test } from 'vitest';
import { MORE_TRAPS, TRAPS, verdictOn } from './fixtures/traps.ts';

/** On these pages the engine cannot tell which value is meant, so the user is asked. */
const ASKED = [
  'label for= beside each input',
  'specs-compare',
  'table-insert-de',
  'cars-modules: a deposit',
  'magento-es: JSON-LD holds',
  'presta-fr: pre-order prices',
  'jobs-ja: a logo block',
  'malwa: a tracking amount',
  'planning: one application lacks',
  'ribe: a single day',
  'kiln: ',
  'twins: ',
];

test.each([...TRAPS, ...MORE_TRAPS])('$kind: $name', async (trap) => {
  expect(await verdictOn(trap)).toBe(ASKED.some((name) => trap.name.startsWith(name)) ? 'flagged' : 'right');
});
