import * as v from 'valibot';
import { expect, test } from 'vitest';
import { NameSchema } from '../../wrapper/index.ts';
import { CheckedWrapper } from './checked-wrapper.ts';
import { parsePlainly } from './parse.ts';

test.each([
  [NameSchema, ' ', 'A name cannot be blank.'],
  [NameSchema, 'a'.repeat(201), 'That is too long. The limit is 200 characters.'],
  [v.pipe(v.number(), v.minValue(1)), 0, 'That number must be 1 or more.'],
  [v.pipe(v.number(), v.integer()), 1.5, 'That must be a whole number.'],
  [v.string(), 7, 'Limpet could not understand its own request. Reload the page and try again.'],
  [CheckedWrapper, { format: 'limpet-wrapper', version: 99 }, /^This wrapper has format version 99.*Update Limpet\.$/],
])('a refusal is a plain sentence, with no path or type in it (%#)', (schema, name, message) => {
  const parse = () => parsePlainly(v.object({ edit: v.object({ name: schema }) }), { edit: { name } });
  expect(parse).toThrow(typeof message === 'string' ? expect.objectContaining({ message }) : message);
});
