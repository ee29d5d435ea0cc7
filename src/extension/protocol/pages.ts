import browser from 'webextension-polyfill';

/** The address of one of the extension's own pages. `viewer` with `tab` and `url` shows that tab's document. */
export function pageUrl(
  page: 'library' | 'welcome' | 'viewer' | 'access' | 'runs',
  query?: Record<string, string>,
): string {
  const url = browser.runtime.getURL(`src/extension/pages/${page}/index.html`);
  return query ? `${url}?${new URLSearchParams(query)}` : url;
}
