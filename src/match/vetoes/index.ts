import { cellVetoes } from './cells.ts';
import { columnVetoes } from './columns.ts';
import { placeVetoes } from './places.ts';

/** Every veto, in the order in which they are asked. `npm run bench:vetoes` reports what each earns. */
export const VETOES = { ...cellVetoes, ...placeVetoes, ...columnVetoes };
