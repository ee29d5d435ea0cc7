/** The scripts that a content script may ask for, and where the build puts them. */
export const EXTRA_SCRIPTS = {
  picking: '/src/extension/content/picking.js',
  adopting: '/src/extension/content/adopting.js',
} as const;
