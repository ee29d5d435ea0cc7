import { commonest, mean } from '../../common/collections.ts';
import { perPage } from '../../page/derived.ts';
import { innermost } from '../../page/leaves.ts';
import type { Page } from '../../page/page.ts';
import type { Profile, Signature, Slot } from '../../wrapper/index.ts';
import { keyOf } from '../cells.ts';
import type { Cell, Column } from '../query.ts';
import { profileOf } from './profile.ts';
import { signatureOf } from './signature.ts';

/** What is known of a column: where its most typical cell stands, and what all its texts are like. */
export interface Evidence {
  readonly cell: Cell;
  readonly signature: Signature;
  readonly profile: Profile;
}

/** Of the cells that are built as most are, the one of middling length. */
export function typicalCells(cells: readonly Cell[]): Cell[] {
  const usual = commonest(cells, ({ node, row }) => `${innermost(node).depth - row[0].depth} ${node.tag}`);
  const length = mean(usual, ({ text }) => Math.log1p(text.length));
  const misfit = ({ text }: Cell): number => Math.abs(Math.log1p(text.length) - length);
  return usual.sort((a, b) => misfit(a) - misfit(b));
}

/** Slots with no part read a column alike, and so share its evidence. */
const shared = perPage(() => new Map<string, Evidence>());

/** `records` is how many records the cells were looked for in. */
export function evidenceOf(page: Page, { part }: Slot, cells: Column['cells'], records: number): Evidence {
  const key = `${records} ${cells[0].row[0].id} ${cells.map(keyOf)}`;
  const known = part ? undefined : shared(page).get(key);
  if (known) return known;
  const cell = cells.length > 1 ? (typicalCells(cells)[0] as Cell) : cells[0];
  const signature = signatureOf(page, cell, cells, cell.whole ? undefined : part?.after);
  const evidence = { cell, signature, profile: profileOf(page, cells, records) };
  if (!part) shared(page).set(key, evidence);
  return evidence;
}
