/** The two scripts that run in a page, without their extension: the source is `.ts`, and what is built `.js`. */
export const SCRIPTS = {
  /** Checks, watches and collects. */
  check: 'src/extension/content/check',
  /** Labels and learns. It joins the first only in a frame where the user does that. */
  label: 'src/extension/content/label',
};
