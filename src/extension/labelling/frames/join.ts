import { InputError } from '../../../common/errors.ts';
import { allSlots, NEXT_SLOT, type Slot, type Wrapper } from '../../../wrapper/index.ts';
import { TOP } from './parts.ts';

const headOf = ({ name, patterns, detail }: Wrapper) => ({ name, patterns, detail });

/** Puts the frames' wrappers together again. Slots keep the order that they had in `before`. */
export function join(parts: Map<string, Wrapper>, before: Wrapper | undefined): Wrapper | undefined {
  const lists = [...parts.values()].flatMap(({ list }) => list ?? []);
  if (lists.length > 1) throw new InputError('A wrapper holds one list, and this one has its list in another frame.');
  const [list] = lists;
  const all = [...parts].flatMap(([frame, part]) =>
    allSlots(part).map(
      (slot): Slot => ({ ...slot, ...(frame !== TOP && { frame }), ...(list && !part.list && { scope: 'page' }) }),
    ),
  );
  const children = [...parts].flatMap(([frame, part]) =>
    (part.children ?? []).map((child) =>
      frame === TOP ? child : { ...child, slots: child.slots.map((slot) => ({ ...slot, frame })) },
    ),
  );
  const order = [...(before?.slots ?? []), ...all].map(({ name }) => name);
  const slots = all.filter(({ name }) => name !== NEXT_SLOT);
  slots.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const next = all.find(({ name }) => name === NEXT_SLOT);
  const kind = before?.paging?.kind;
  const scrolling = kind === 'scroll' ? { kind } : undefined;
  const paging: Wrapper['paging'] = next ? { kind: kind === 'more' ? kind : 'next', slot: next } : scrolling;
  const first = parts.get(TOP) ?? [...parts.values()][0];
  const sketches = new Map(
    [...parts.values()].flatMap(({ sketches = [] }) => sketches.map((sketch) => [sketch.id, sketch])),
  );
  const url = before?.url ?? parts.get(TOP)?.url;
  return (
    first && {
      ...first,
      ...(before && headOf(before)),
      url,
      list,
      slots,
      children: children.length ? children : undefined,
      paging,
      sketches: [...sketches.values()],
    }
  );
}
