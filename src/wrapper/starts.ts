import { InputError } from '../common/errors.ts';
import type { Wrapper } from './wrapper.ts';

const RANGE = /\[(\d+)-(\d+)(?::([1-9]\d*))?\]/;
const MOST_ADDRESSES = 100_000;

/** The addresses that one with a range stands for: `[1-3]`, `[001-003]` with zeros, or `[0-40:20]` with a step. */
export function expandRange(address: string): string[] {
  const [range, from = '', to = '', step = '1'] = RANGE.exec(address) ?? [];
  // Ids often have more digits than a number holds exactly.
  const [first, last, stride] = [BigInt(from), BigInt(to), BigInt(step)];
  if (!range || last < first) return [address];
  const length = Number((last - first) / stride) + 1;
  if (length > MOST_ADDRESSES) throw new InputError(`The range ${range} is over the limit of ${MOST_ADDRESSES} pages.`);
  const width = from.startsWith('0') ? from.length : 0;
  return Array.from({ length }, (_, at) =>
    address.replace(range, String(first + BigInt(at) * stride).padStart(width, '0')),
  );
}

/** Where the lists of a run from this address begin. At one of the wrapper's own starts, the later ones are part of it. */
export function startsFrom({ starts = [], url }: Wrapper, address: string): string[] {
  const all = starts.flatMap(expandRange);
  const at = all.indexOf(address);
  if (at >= 0) return all.slice(at);
  return all.length && address === url ? all : [address];
}

/** The addresses in a text, one on each line. Blank lines and `#` comments do not count, and ranges stay as they are. */
export function readAddresses(text: string): string[] {
  return text.split(/\r\n?|\n/).flatMap((written, at) => {
    const line = written.trim();
    if (!line || line.startsWith('#')) return [];
    if (/^https?:\/\/\S+$/i.test(line) && URL.canParse(line)) return line;
    throw new InputError(`Line ${at + 1} is not an http or https address.`);
  });
}

const webAddress = (address: string | undefined): string | undefined =>
  /^https?:\/\//i.test(address ?? '') ? address : undefined;

/** Where a run over all of a wrapper's lists begins. */
export const firstStartOf = ({ starts = [], url }: Wrapper): string | undefined =>
  webAddress(starts.slice(0, 1).flatMap(expandRange)[0] ?? url);

/** The page that a wrapper is checked on: where it was labelled, or else its first start. */
export const ownAddress = (wrapper: Wrapper): string | undefined => webAddress(wrapper.url) ?? firstStartOf(wrapper);
