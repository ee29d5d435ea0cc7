import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { seeded } from '../../common/fixtures/fuzz.ts';
import { RULE_KINDS, RuleSchema, validateRules } from './index.ts';

const pieces = [
  'SKU: ',
  'AB-',
  '1041',
  ' kg',
  '€',
  '12.50',
  '2026-03-04',
  'Blue kettle',
  '(',
  '+',
  'a@b.example',
  '漢',
];
const samples = fc
  .tuple(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }), fc.constantFrom('bold', 'link', ''))
  .map(([parts, style]) => ({ text: parts.join('').trim(), hasStyle: (asked) => asked === style }));

const suggesting = Object.entries(RULE_KINDS).filter(([, { suggest }]) => suggest);

test.each(suggesting)('a suggested %s rule can be stored, and admits its examples', (kind, own) => {
  let suggested = 0;
  const holds = fc.property(samples, samples, (first, second) => {
    const values = own.suggest(first);
    if (!values) return;
    suggested++;
    const rule = v.parse(RuleSchema, { kind, ...values });
    validateRules([rule]);
    expect(own.check(rule, first)).toBe(true);
    const looser = own.check(rule, second) ? undefined : own.widen?.(rule, second);
    if (looser) expect([own.check(looser, first), own.check(looser, second)]).toEqual([true, true]);
  });
  fc.assert(holds, seeded(300));
  expect(suggested).toBeGreaterThan(10);
});

test('a rule that makes no sense is refused with its cause', () => {
  expect(() => validateRules([{ kind: 'length', min: 9, max: 2 }])).toThrow('shortest length is above');
  expect(() => validateRules([{ kind: 'pattern', pattern: '(' }])).toThrow('The pattern ( is not valid');
});
