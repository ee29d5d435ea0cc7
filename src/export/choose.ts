import { InputError } from '../common/errors.ts';

/** The entry of this name. A caller without types may give any. */
export function choose<Entry>(entries: Record<string, Entry>, name: string, what: string): Entry {
  if (Object.hasOwn(entries, name)) return entries[name] as Entry;
  throw new InputError(`There is no ${what} "${name}". Use ${Object.keys(entries).join(', ')}.`);
}
