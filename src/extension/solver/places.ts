import { fieldsOf, type Slot } from '../../model/index.ts';
import { slotsOf } from '../protocol/draft.ts';
import type { Places } from '../protocol/to-solver.ts';
import { nodeAt } from '../snapshot/paths.ts';
import { type Reading, valuesOf } from './draft/reading.ts';

function slotPlaces(reading: Reading, { name, part }: Slot): Places['slots'][number] {
  const fields = part ? fieldsOf(reading.extraction, name) : [];
  const parts = new Map(fields.map(({ path, value }) => [path && nodeAt(reading.page, path), value]));
  const values = valuesOf(reading, name).map(({ node, attribute }) => {
    const text = parts.get(node);
    return { id: node.id, attribute, part: typeof text === 'string' ? text : undefined };
  });
  return { name, values };
}

export function placesOf(reading: Reading): Places {
  const { page, draft, records } = reading;
  return {
    records: records.map((record) => record.map(({ id }) => id)),
    excluded: draft.excluded.flatMap(({ xpath }) => nodeAt(page, xpath)?.id ?? []),
    slots: slotsOf(draft).map((slot) => slotPlaces(reading, slot)),
  };
}
