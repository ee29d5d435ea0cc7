import * as v from 'valibot';
import { InputError } from '../../common/errors.ts';

/** What to say where a schema has no message of its own. Only a limit can be the user's doing. */
function plainMessage({ type, requirement, input }: v.BaseIssue<unknown>): string {
  const limit = Number(requirement).toLocaleString('en');
  switch (type) {
    case 'max_length':
      return typeof input === 'string'
        ? `That is too long. The limit is ${limit} characters`
        : `That is too many. The limit is ${limit}`;
    case 'non_empty':
      return 'That cannot be left empty';
    case 'min_value':
      return `That number must be ${limit} or more`;
    case 'max_value':
      return `That number must be ${limit} or less`;
    case 'integer':
      return 'That must be a whole number';
    default:
      return 'Limpet could not understand its own request. Reload the page and try again';
  }
}

/** A schema's output, or an `InputError` in words that a user can follow. */
export function parsePlainly<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const { success, output, issues } = v.safeParse(schema, input, { abortEarly: true, message: plainMessage });
  if (!success) throw new InputError(issues[0].message.replace(/\.?$/, '.'), { cause: issues[0] });
  return output;
}
