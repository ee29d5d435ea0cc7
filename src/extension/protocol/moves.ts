import * as v from 'valibot';
import { SCROLLS } from '../../crawl/driver.ts';

/** What a run asks of a page. The paths are those of its last snapshot. */
export const MoveSchema = v.union([
  v.object({ press: v.string() }),
  v.object({ scroll: v.picklist(SCROLLS), records: v.array(v.string()) }),
]);
export type Move = v.InferOutput<typeof MoveSchema>;

/** Asks the page's own world to click the event's target. */
export const PRESS_EVENT = 'limpet-press';
/** Its word that one of the page's requests has started or ended. */
export const REQUEST_EVENT = 'limpet-request';
