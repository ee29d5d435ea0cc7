import type { Wrapper } from '../../wrapper/index.ts';

/** Whether a wrapper was labelled on a feed or other XML, and not on a page. */
export const isXml = ({ slots }: Wrapper): boolean =>
  slots.every(({ examples }) => examples.every(({ path }) => !/^\/html\b/.test(path)));
