import { cellVetoes } from './cells.ts';
import { columnVetoes } from './columns.ts';
import { placeVetoes } from './places.ts';
import { twinVetoes } from './twins.ts';

/** Every veto, in the order in which they are asked. `npm run bench:vetoes` reports what each earns. */
export const VETOES = { ...cellVetoes, ...placeVetoes, ...twinVetoes, ...columnVetoes };
