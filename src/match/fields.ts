import { isSeriesCutOff } from '../page/cut-off.ts';
import { type Page, rawOf } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import { captionLikeness, SAME_CAPTION } from '../text/caption.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { cleanValue, columnFor } from '../values/clean.ts';
import type { ColumnTexts } from '../values/context.ts';
import { type Candidate, type Example, type Field, isDelivered, type Slot, type Status } from '../wrapper/index.ts';
import type { Cell } from './query.ts';

export const emptyField = (status: Status, candidates: Candidate[] = []): Field => ({
  status,
  value: null,
  raw: null,
  path: null,
  candidates,
});

/** A value that clean-up cannot read is withheld, with its text and the cause. */
function singleField(page: Page, slot: Slot, cell: Cell, status: Status, texts?: ColumnTexts): Field {
  const read = cleanValue(page, slot, cell.text, cell, texts);
  // A word that the user labelled among numbers, such as "Free", is a value as it stands.
  const cleaned = slot.literals?.includes(cell.text) && slot.clean?.type ? { value: cell.text } : read;
  const [raw, path] = [rawOf(page, cell), absolutePath(page, cell.node)];
  // Spreading would make this several times slower, for every value of a list.
  const field: Field =
    'cause' in cleaned
      ? { status: 'uncertain', value: null, cause: cleaned.cause, text: cell.text, raw, path, candidates: [] }
      : { status, value: cleaned.value, raw, path, candidates: [] };
  if (cell.attribute) field.attribute = cell.attribute;
  return field;
}

/** The field that gives the value of one cell, or of each when the slot has many. */
export function deliver(page: Page, slot: Slot, cells: [Cell, ...Cell[]], status: Status, column?: ColumnTexts): Field {
  if (!slot.many) return singleField(page, slot, cells[0], status, column);
  const texts = column ?? columnFor(slot, () => cells.map(({ text }) => text));
  const items = cells.map((cell) => singleField(page, slot, cell, status, texts));
  const isPartial = isSeriesCutOff(page, cells[0].node, (cells.at(-1) as Cell).node);
  const withheld: Field | undefined = isPartial
    ? { ...(items[0] as Field), status: 'uncertain', cause: 'The page is cut off among these values.' }
    : items.find((item) => !isDelivered(item));
  return {
    ...(withheld ?? (items[0] as Field)),
    value: withheld ? null : items.map(({ value }) => value as string),
    items,
  };
}

/** When a redesign joins a caption to its value, as in "Rent: €850", the slot drops it and so reads as before. */
export function withCaptionDropped(slot: Slot, { text }: Pick<Cell, 'text'>): Slot {
  const caption = inlineCaption(text.slice(0, 60));
  const wasBeside = ({ signature }: Example): boolean =>
    !signature.captionInside && captionLikeness(signature.caption ?? '', caption ?? '') >= SAME_CAPTION;
  return caption && !slot.part && !slot.clean?.caption && slot.examples.some(wasBeside)
    ? { ...slot, clean: { ...slot.clean, caption } }
    : slot;
}
