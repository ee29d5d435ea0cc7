import * as v from 'valibot';
import { RequestLog } from '../../../crawl/requests.ts';
import { REQUEST_EVENT } from '../../protocol/moves.ts';

const NewsSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: v.number(),
    isOver: v.optional(v.boolean()),
    url: v.optional(v.string()),
    status: v.optional(v.number()),
  }),
);

/** Follows the requests of the page's scripts from now on, and those that the browser still remembers. */
export function watchRequests(): RequestLog {
  const log = new RequestLog();
  const add = (entries: PerformanceEntryList): void => {
    for (const { name, initiatorType, responseStatus } of entries as PerformanceResourceTiming[]) {
      if (/^(?:fetch|xmlhttprequest)$/.test(initiatorType)) log.add(name, responseStatus, location.href);
    }
  };
  add(performance.getEntriesByType('resource'));
  new PerformanceObserver((list) => add(list.getEntries())).observe({ type: 'resource' });

  window.addEventListener(REQUEST_EVENT, (event) => {
    const { success, output } = v.safeParse(NewsSchema, (event as CustomEvent).detail);
    if (!success) return;
    const { id, isOver, url, status } = output;
    if (isOver) log.noteEnd(id);
    else log.noteStart(id, Date.now());
    if (url && status && status >= 400) log.add(url, status, location.href);
  });
  return log;
}
