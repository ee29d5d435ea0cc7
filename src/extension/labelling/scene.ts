import type { Page } from '../../page/page.ts';
import type { labelling } from './picking.ts';
import type { Layer } from './screen/layer.ts';
import type { Stage } from './stage.ts';

export type Labelling = typeof labelling;

/** What all that works on one document shares. */
export interface Scene {
  readonly stage: Stage;
  /** The panel and the learning, which a page that is only checked is never given. */
  labelling(): Promise<Labelling>;
  /** Absent until something is drawn. */
  layer?: Layer;
  /** The page that the paths on show refer to. A path may lead elsewhere once the page has changed. */
  held?: Page;
}
