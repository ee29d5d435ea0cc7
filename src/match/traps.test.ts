import { expect, test } from 'vitest';
import { TRAPS, verdictOn } from './fixtures/traps.ts';

/** Nothing on these pages says which value is meant, so the user is asked. */
const ASKED = ['label for= beside each input', 'specs-compare', 'table-insert-de'];

test.each(TRAPS)('$kind: $name', async (trap) => {
  expect(await verdictOn(trap)).toBe(ASKED.includes(trap.name) ? 'flagged' : 'right');
});
