import type { Page } from '../../engine/index.ts';
import type { Layer } from './screen/layer.ts';
import type { Stage } from './stage.ts';

/** Code that checking a page does not need. A page gets each as a further script, when it is first used. */
interface Extras {
  picking: typeof import('./extras/picking.ts');
  adopting: typeof import('./extras/adopting.ts');
}

/** What all that works on one document shares. */
export interface Scene {
  readonly stage: Stage;
  readonly layer: Layer;
  load<Name extends keyof Extras>(name: Name): Promise<Extras[Name]>;
  /** The page that the paths on show refer to. A path may lead elsewhere once the page has changed. */
  held?: Page;
}
