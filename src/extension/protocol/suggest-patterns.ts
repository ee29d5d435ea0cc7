import { MOST_WILDCARDS } from './patterns.ts';

/** An id, a date or a slug. A short name with a digit, such as `v2`, is none. */
const VARIES = /^\d+$|\d{3}|[-_%+].*[-_%+]/;
const LOCALE = /^[a-z]{2}([-_][a-z]{2})?$/i;
const EXTENSION = /\.[a-z]{2,5}$/i;
const SCRIPT = /\.(php|aspx?|jsp|cgi|cfm|do)$/i;
/** The end of a path that says which page of a list this is: `page/3/`, `page-3.html` or `index.html`. */
const PAGE_NUMBER = /(?<=\/)(page[-_/]?(?=\d)|index(?=[-_\d]*\.))[-_\d]*(\/|\.[a-z]+)?$/i;

/** A path with stars for what differs between a page and its siblings. Undefined for a site's section or front page. */
function siblingsOf(path: string, hasQuery: boolean): string | undefined {
  const segments = path.split('/').filter(Boolean);
  const last = segments.at(-1) ?? '';
  const depth = segments.length - Number(segments.length > 1 && LOCALE.test(segments[0] as string));
  const isNamed = depth > 1 && !(hasQuery && SCRIPT.test(last));
  const ending = path.endsWith('/') ? '' : (EXTENSION.exec(last)?.[0] ?? '');
  // At the top of a site, only its hyphens tell an article from the sections beside it.
  const star = depth === 1 && last.includes('-') ? '*-*' : '*';
  const starred = segments.map((segment, at) => {
    if (at < segments.length - 1) return VARIES.test(segment) ? '*' : segment;
    return isNamed || VARIES.test(segment) ? star + ending : segment;
  });
  let glob = `/${starred.join('/')}`;
  while (glob.split('*').length - 1 > MOST_WILDCARDS) glob = glob.replace(/\*.*?\*/, '*');
  return glob.includes('*') ? glob : undefined;
}

function pathsLike(path: string, hasQuery: boolean): string[] {
  const numbered = hasQuery ? null : PAGE_NUMBER.exec(path);
  const first = numbered ? path.slice(0, numbered.index) : path;
  const siblings = siblingsOf(first, hasQuery);
  if (siblings) return [siblings];
  if (numbered) return [`${first}${numbered[1]}*`, first];
  // A pattern takes any query, and so the later pages of an address that has one.
  return hasQuery || EXTENSION.test(path) ? [path] : [path, path.replace(/\/?$/, '/page/*')];
}

/** Match patterns for a page, its siblings and its later pages. The first takes the page itself. */
export function suggestPatterns(address: string): [string, ...string[]] {
  const { protocol, host, pathname, search } = new URL(address);
  const paths = protocol === 'file:' ? [pathname] : pathsLike(pathname, Boolean(search));
  return paths.map((path) => `${protocol}//${host}${path}`) as [string];
}

/** The patterns, with those for one more page. */
export const withPage = (patterns: string[], address: string): string[] => [
  ...new Set([...patterns, ...suggestPatterns(address)]),
];
