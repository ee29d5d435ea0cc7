/** An id or a slug, which differs from one page of a kind to the next. */
const VARIES = /\d|[-_%].*[-_%]/;

/** A match pattern for the pages that are like the one at an address. */
export function suggestPattern(address: string): string {
  const { protocol, host, pathname } = new URL(address);
  const segments = pathname.slice(1).split('/');
  const varying = segments.findIndex((segment) => VARIES.test(segment));
  const last = segments.findLastIndex(Boolean);
  const isNamed = last > 0 && !segments[last]?.includes('.');
  const kept = varying >= 0 ? varying : isNamed ? last : undefined;
  const path = kept === undefined ? pathname : ['', ...segments.slice(0, kept), '*'].join('/');
  return `${protocol}//${host}${path}`;
}
