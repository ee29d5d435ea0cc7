import type { Signal } from '../score.ts';
import { captionSignals } from './captions.ts';
import { extentSignals } from './extent.ts';
import { jointSignals } from './joint.ts';
import { nameSignals } from './names.ts';
import { pagingSignals } from './paging.ts';
import { pathSignals } from './path.ts';
import { secondSourceSignals } from './second-source.ts';
import { selectorSignals } from './selector.ts';
import { seriesSignals } from './series.ts';
import { slotNameSignals } from './slot-name.ts';
import { textSignals } from './text.ts';

/** The evidence of the adaptive strategy. A new signal weighs nothing until the weights are fitted again. */
export const SIGNALS: Record<string, Signal> = {
  ...selectorSignals,
  ...pathSignals,
  ...nameSignals,
  ...slotNameSignals,
  ...captionSignals,
  ...textSignals,
  ...extentSignals,
  ...seriesSignals,
  ...secondSourceSignals,
  ...pagingSignals,
  ...jointSignals,
};
