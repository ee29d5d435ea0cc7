import * as v from 'valibot';
import { type Clean, type Extraction, type Wrapper, WrapperSchema } from '../../model/index.ts';
import { message, type ReplyOf, type RequestOf } from './channel.ts';
import { ChoicesSchema } from './choices.ts';
import { type Draft, DraftSchema, EditSchema, type Picked } from './draft.ts';

/** What was pasted, and any file, in base64. */
const ImportSchema = v.object({ text: v.string(), file: v.optional(v.string()) });
export type Import = v.InferOutput<typeof ImportSchema>;

/** A changed draft, the slot to show, and what to tell the user. */
export interface Outcome {
  draft: Draft;
  selected?: string;
  notice?: string;
  notes?: string[];
}

/** Something that a slot could take from where it was labelled. */
export interface Source {
  name: string;
  sample: string;
  picked: Picked;
  isCurrent: boolean;
}

/** What the editor shows of one slot on this page. */
export interface Details {
  sources: Source[];
  suggested?: Clean;
  /** For each of the slot's rules, whether the value here passes it. */
  passes: boolean[];
}

export interface Preview {
  draft: Draft;
  extraction?: Extraction;
  /** How many records are on offer. */
  offered: number;
  details?: Details;
}

/** Where a draft's records, those left out and each slot's values are, as ids in the page's index. */
export interface Places {
  records: number[][];
  excluded: number[];
  /** `part` is the value, where that is only some of the node's text. */
  slots: { name: string; values: { id: number; attribute?: string; part?: string }[] }[];
}

/** What a page offers a run. `links` are given only when Next is not found. */
export interface Survey {
  extraction: Extraction;
  next: { address?: string; isDisabled: boolean };
  links: string[];
}

const [wrapper, draft] = [WrapperSchema, DraftSchema];
/** The slot names in use, in every frame. */
const taken = v.array(v.string());

/** What the engine is asked about one document. Nothing is stored, so any of these can be asked twice. */
export const SOLVER_MESSAGES = {
  check: message({ wrapper }).gives<Extraction>(),
  survey: message({ wrapper }).gives<Survey>(),
  accept: message({ wrapper, choices: v.optional(ChoicesSchema) }).gives<Wrapper>(),
  reject: message({ wrapper, choices: ChoicesSchema }).gives<Wrapper>(),
  edit: message({ draft, edit: EditSchema, taken }).gives<Outcome>(),
  adopt: message({ draft, from: ImportSchema, taken }).gives<Outcome>(),
  preview: message({ draft, selected: v.optional(v.string()) }).gives<Preview & { places: Places }>(),
  /** How many values an XPath would select as a slot's selector. */
  count: message({ draft, slot: v.string(), xpath: v.string() }).gives<number>(),
  /** Marks the slots that have a value in the page and none in its served HTML, so that exports can say so. */
  markScripted: message({ wrapper, served: v.string() }).gives<Wrapper>(),
};

export type SolverMessages = typeof SOLVER_MESSAGES;

/** Asks the engine about a page, wherever the engine runs. */
export type Solve<Page> = <Type extends keyof SolverMessages>(
  page: Page,
  type: Type,
  request: RequestOf<SolverMessages[Type]>,
) => Promise<ReplyOf<SolverMessages[Type]>>;
