import { labelling } from '../labelling/picking.ts';
import { shared } from './shared.ts';

if (shared.limpet) shared.limpet.labelling ??= labelling;
