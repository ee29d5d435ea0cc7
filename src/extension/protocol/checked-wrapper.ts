import * as v from 'valibot';
import { checkWrapper, type Wrapper } from '../../wrapper/index.ts';

/** The schema of a wrapper in a message, a draft or a backup. Its output is in today's format, whatever came in. */
export const CheckedWrapper: v.GenericSchema<unknown, Wrapper> = v.pipe(
  v.unknown(),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return checkWrapper(dataset.value);
    } catch (error) {
      addIssue({ message: (error as Error).message });
      return NEVER;
    }
  }),
);
