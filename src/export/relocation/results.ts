import type { Extraction, Status } from '../../wrapper/index.ts';
import type { Language } from './dialect.ts';

export interface Placement {
  /** In the language that was given. Null when there is none, or that language cannot say it. */
  selector: string | null;
  /** What the value is read from, when plain CSS finds only its element. */
  attribute?: string;
  /** The first value that it finds, and how many there are. */
  value: string | null;
  count: number;
  confidence?: number;
  reasons: string[];
}

export interface Relocated extends Placement {
  name: string;
  language: Language;
  old: string;
  /** `ok`: it still works. `repaired`: `selector` replaces it. `uncertain`: a person must look. `missing`: the value is gone. */
  status: Status;
  /** For one that is uncertain, best first. */
  candidates: Placement[];
}

export interface Relocation {
  page: Extraction['page'];
  record?: Relocated;
  selectors: Relocated[];
}

/** What is found out about a selector. */
export type Verdict = Placement & { status: Status };

export const NOWHERE: Placement = { selector: null, value: null, count: 0, reasons: [] };
