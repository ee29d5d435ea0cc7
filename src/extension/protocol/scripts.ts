/** Where the build puts the content script, `main.js`, and the parts that it loads when it needs them. */
export const SCRIPTS = 'src/extension/content';
