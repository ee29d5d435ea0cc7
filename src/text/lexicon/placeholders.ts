/** In the file name of an image that stands in for one not yet loaded. */
export const PLACEHOLDER_IMAGE =
  /(?<![a-z])(?:blank|spacer|placeholder|pixel|transparent|lazy|loading|spinner|1x1)\.\w+(?:\?|$)|placeholder/i;

/** What Cloudflare serves in place of a mail address, as text and as a link, for a script to put right. */
export const MAIL_MASK = '\\[email protected\\]|/cdn-cgi/l/email-protection';

/** What a script leaves where it has not filled in a value. */
export const UNFILLED_TEXT = /\{\{.*\}\}|\$\{.*\}|^\W?(undefined|null|NaN|\[object Object\]|loading)\W*$/i;
