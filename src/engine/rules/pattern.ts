import { InputError } from '../../model/index.ts';

/** The first match of a user's regular expression, with its groups. */
export function matchPattern(pattern: string, text: string): readonly (string | undefined)[] | null {
  try {
    return new RegExp(pattern).exec(text);
  } catch (error) {
    throw new InputError(`The pattern ${pattern} is not valid: ${(error as Error).message}`);
  }
}
