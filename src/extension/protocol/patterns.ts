import { globToRegex } from 'webext-patterns';
import { InputError } from '../../common/errors.ts';

const PARTS = /^(\*|https?|file):\/\/(\*|(?:\*\.)?[^*/?\s]*)(\/.*)$/;
/** Each wildcard multiplies the time that a failing match can take. */
export const MOST_WILDCARDS = 3;

function partsOf(pattern: string): { scheme: string; hosts: string[]; path: string } | undefined {
  const [, scheme, host = '', path] = PARTS.exec(pattern === '<all_urls>' ? '*://*/*' : pattern) ?? [];
  if (!scheme || !path || path.split('*').length > MOST_WILDCARDS + 1) return undefined;
  return { scheme: scheme.replace('*', 'http*'), hosts: [host, host.replace(/^\*\./, '')], path };
}

/** The patterns that the user typed, with spaces or lines between them. */
export function readPatterns(text: string): string[] {
  const patterns = text.split(/\s+/).filter(Boolean);
  const wrong = patterns.find((pattern) => !partsOf(pattern));
  if (!wrong) return patterns;
  throw new InputError(
    `${wrong} is not a URL pattern. Write one like https://example.com/books/*, with up to three stars in its path.`,
  );
}

const fits = (glob: string, text: string): boolean => globToRegex(glob).test(text);

/** Whether any pattern is for the address's site, whatever its path. A pattern with no port takes any. */
export function matchesSite(patterns: string[], address: string): boolean {
  const url = URL.parse(address);
  return patterns.some((pattern) => {
    const parts = partsOf(pattern);
    if (!url || !parts || !fits(parts.scheme, url.protocol.slice(0, -1))) return false;
    return parts.hosts.some((host) => fits(host.toLowerCase(), /:\d+$/.test(host) ? url.host : url.hostname));
  });
}

/** Whether any match pattern, such as `https://*.example.com/books/*`, takes the address. */
export function matchesUrl(patterns: string[], address: string): boolean {
  return patterns.some((pattern) => {
    if (!matchesSite([pattern], address)) return false;
    const { pathname, search } = new URL(address);
    return [pathname, pathname + search].some((path) => fits(partsOf(pattern)?.path ?? '', path));
  });
}

/** The host permission that covers an address. It has no port, which Firefox would refuse. */
export function siteOf(address: string): string | undefined {
  const url = URL.parse(address);
  return url && /^https?:$/.test(url.protocol) ? `${url.protocol}//${url.hostname}/*` : undefined;
}

export const withoutLogin = (address: string): string =>
  Object.assign(new URL(address), { username: '', password: '' }).href;
