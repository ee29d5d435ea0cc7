import type { Page } from '../../page/page.ts';
import type { Layer } from './screen/layer.ts';
import type { Stage } from './stage.ts';

/** What all that works on one document shares. */
export interface Scene {
  readonly stage: Stage;
  /** Absent until something is drawn. */
  layer?: Layer;
  /** The page that the paths on show refer to. A path may lead elsewhere once the page has changed. */
  held?: Page;
}
