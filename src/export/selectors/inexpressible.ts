import { InputError } from '../../common/errors.ts';
import { HOP, isJsonPath, type Locator } from '../../wrapper/index.ts';

/** How many siblings of a record a selector tries, since neither CSS nor XPath 1.0 has an "until". */
export const RUN_REACH = 12;

/** A target has no way to say something. The message is the reason, which follows "because". */
export class Inexpressible extends InputError {}

export function refuseUnreachable({ xpath }: Locator): void {
  if (xpath.includes(HOP)) throw new Inexpressible('it is inside a frame or a shadow root');
  if (isJsonPath(xpath)) throw new Inexpressible('it is read from JSON');
}
