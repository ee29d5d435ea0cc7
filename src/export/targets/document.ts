import { InputError } from '../../common/errors.ts';
import type { Wrapper } from '../../wrapper/index.ts';

/** Whether a wrapper was labelled on a feed or other XML, and not on a page. */
export const isXml = ({ slots, takesJson }: Wrapper): boolean =>
  !takesJson && slots.every(({ examples }) => examples.every(({ path }) => !/^(?:\/html\b|\$)/.test(path)));

export function refuseXml(wrapper: Wrapper, tool: string): void {
  if (isXml(wrapper))
    throw new InputError(`${tool} reads only HTML, and this wrapper is for a feed or other XML. Export it to Scrapy.`);
}
