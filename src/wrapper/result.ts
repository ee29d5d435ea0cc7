import { NEXT_SLOT, type StrategyName } from './wrapper.ts';

export type Status = 'ok' | 'repaired' | 'uncertain' | 'missing';

/** One click. */
export interface Label {
  /** `NEXT_SLOT` labels the paging control. */
  slot: string;
  /** Selects one element or text node. A JSONPath, which starts with `$`, selects one value in the page's JSON. */
  xpath: string;
  attribute?: string;
  /** Part of the node's text, as offsets into its `raw`. */
  range?: [number, number];
  /** In a list, labels with the same number are in the same record. */
  record?: number;
  /** The node is one of the slot's many values. */
  many?: boolean;
  /** In a list, the value stands once on the page, or heads a group of records. Both are told unasked. */
  scope?: 'page' | 'heading';
  /** The name of the child list that the value is in, such as `reviews`. */
  child?: string;
  /** For an API's cursor, labelled as `NEXT_SLOT`: the query parameter that takes it. */
  parameter?: string;
}

export interface LearnSpec {
  name: string;
  repeats?: boolean;
  labels: Label[];
  /** In a list, XPaths of nodes in what must not count as records. */
  exclude?: string[];
}

/** A node that the user accepts or rejects. With no slot, it is a record of the list. */
export interface Choice {
  /** The child list that it is about. */
  child?: string;
  slot?: string;
  path: string;
  attribute?: string;
}

export interface ExtractOptions {
  strategy?: StrategyName;
  alpha?: number;
}

export interface Candidate {
  raw: string;
  path: string;
  attribute?: string;
  /** The corrected selector. */
  xpath: string;
  p: number;
  t: number;
  /** R = (1 − α)p + αt. */
  score: number;
  confidence: number;
  reasons: string[];
  /** The text rules that it fails, in words. */
  failed: string[];
}

export type Value = string | number;

export interface Field {
  status: Status;
  /** After the slot's clean-up. Null unless the status is `ok` or `repaired`. */
  value: Value | Value[] | null;
  /** The node's whole text or the attribute, as in the page. */
  raw: string | null;
  /** The absolute XPath or JSONPath of that node in this page. */
  path: string | null;
  attribute?: string;
  /** Each value of a many-valued slot. `raw` and `path` are the first's. */
  items?: Field[];
  /** The records of a child list, in the field that has its name. Its `value` is null. */
  records?: Record<string, Field>[];
  /** Why the value is withheld, when the candidates do not tell. */
  cause?: string;
  /** Of a withheld value: the text that a reader sees, which is how `nonValues` must name it. */
  text?: string;
  /** It is missing because the page has one of the slot's `nonValues` there, which is not drift. */
  isNonValue?: true;
  /** Best first. May be empty when the status is `ok`. */
  candidates: Candidate[];
}

/** Something in or like the list that was not read as a record. */
export interface Skipped {
  /** `uncertain` when it may be a record, which is drift. */
  status: 'skipped' | 'uncertain';
  path: string;
  /** The start of its text. */
  raw: string;
  cause: string;
}

export interface ListResult {
  status: Status;
  candidates: Candidate[];
  /** The absolute XPaths of each record's nodes, in the order of `records`. */
  paths: string[][];
  /** Absent when nothing was left out, beyond copies and what the user has seen left out. */
  skipped?: Skipped[];
  /** The page's text ends inside the list, so records may be missing. */
  isCutOff?: true;
  /** Each slot's health across the whole list, with its candidate columns. */
  slots: Record<string, { status: Status; candidates: Candidate[] }>;
}

export interface Extraction {
  /** `other`: a login wall, a consent page or an error page. */
  page: 'expected' | 'other';
  list?: ListResult;
  records: Record<string, Field>[];
  /** The health of each child list. Its records are in their parents' fields. */
  children?: Record<string, ListResult>;
  /** The paging control, when the wrapper has one. */
  next?: Field;
}

export const isDelivered = ({ status }: { status: Status }): boolean => status === 'ok' || status === 'repaired';

/** A slot's field in each record. */
export function fieldsOf(extraction: Extraction | undefined, slot: string): Field[] {
  if (slot === NEXT_SLOT) return extraction?.next ? [extraction.next] : [];
  return extraction?.records.flatMap((record) => record[slot] ?? []) ?? [];
}
