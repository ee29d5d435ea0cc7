import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../common/fixtures/fuzz.ts';
import { FORMATS } from './formats.ts';
import { matchPattern } from './regex.ts';

const builtIn = (pattern, text) => {
  const match = new RegExp(pattern).exec(text);
  return match && [...match];
};

const quantifier = fc.constantFrom('', '', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{1,}', '{0,2}', '{1,2}?');
const { pattern } = fc.letrec((tie) => ({
  pattern: fc
    .array(fc.array(tie('piece'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((branches) => branches.map((pieces) => pieces.join('')).join('|')),
  piece: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom('a', 'b', '.', '\\d', '[ab]', '[^a\\]]', '\\s', '\\x61', '\\.', '{', '[]'), quantifier)
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b', '\\B', '(a|b)\\1'),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('pattern'), fc.constant(')'), quantifier).map((parts) => parts.join('')),
    fc
      .tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('pattern'), fc.constant(')'))
      .map((parts) => parts.join('')),
  ),
}));

test('gives the match and groups that the built-in engine gives', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', '1', ' ', '.'), maxLength: 6 });
  fc.assert(
    fc.property(pattern, text, (source, subject) => {
      expect(matchPattern(source, subject)).toEqual(builtIn(source, subject));
    }),
    seeded(5000),
  );
});

test.each([
  ['(\\d+,)*\\d+(?:\\.\\d\\d)?', 'from 1,299,000.50 a year'],
  ['(?<=ISBN:? ?)(?<isbn>[\\d-]{10,17})', 'Print ISBN: 978-3-16-148410-0'],
  ['(?<quote>["\'])(.*?)\\k<quote>', 'called "it\'s" once'],
  ['.*(\\d{4})', `${'long text '.repeat(5000)}2026`],
  [FORMATS.date, 'on the 3rd March 2026'],
])('matches %s', (source, text) => {
  expect(matchPattern(source, text)).not.toBeNull();
  expect(matchPattern(source, text)).toEqual(builtIn(source, text));
});

test.each(['^(a+)+$', '^(a|a)*$', '^(a*)*$', '^(a+)+\\1$', '.*.*.*.*.*.*b', '^(?=(a+)+$)'])(
  '%s ends on a text that fails late',
  (source) => {
    expect(matchPattern(source, `${'a'.repeat(5000)}!`)).toBeNull();
  },
);

test('finds a match beyond a trap', () => {
  expect(matchPattern('(a+)+b', `${'a'.repeat(200)} ab`)).toEqual(['ab', 'a']);
});

test.each(['(', '((a{999}){999}){999}', '\\7'])('refuses %s', (source) => {
  expect(() => matchPattern(source, 'a')).toThrow('is not valid');
});
