import { mapInSteps, type Task } from '../../../common/task.ts';
import type { PageNode } from '../../../page/page.ts';
import { fieldsOf, type Slot } from '../../../wrapper/index.ts';
import { slotsOf } from '../draft/draft.ts';
import { type Evaluation, valuesOf } from '../draft/evaluation.ts';
import { recordsOnOffer } from '../draft/offer.ts';
import { rangeOf, type Shape } from '../screen/geometry.ts';
import type { Mark } from '../screen/highlights.ts';
import { isText } from '../screen/tree.ts';
import type { Stage } from '../stage.ts';
import { nodeAt } from './paths.ts';

/** A part is outlined alone where its text stands just once in its node. */
function narrowed(shown: Node, part: string): Shape {
  const texts = [shown, ...shown.childNodes].filter(isText).filter(({ data }) => data.includes(part));
  const [text] = texts;
  if (!text || shown.textContent?.split(part).length !== 2) return shown;
  const start = text.data.indexOf(part);
  return rangeOf(text, start, start + part.length);
}

function valueMarks(stage: Stage, evaluation: Evaluation, { name, part }: Slot, isSelected: boolean): Mark[] {
  const { page, extraction } = evaluation;
  const fields = part ? fieldsOf(extraction, name) : [];
  const parts = new Map(fields.map(({ path, value }) => [path && nodeAt(page, path), value]));
  return valuesOf(evaluation, name).map((target, at) => {
    const text = parts.get(target.node);
    const shown = stage.shownAs(page, target);
    return {
      kind: isSelected ? 'selected' : 'value',
      shapes: shown ? [typeof text === 'string' ? narrowed(shown, text) : shown] : [],
      slot: name,
      caption: at === 0 && isSelected ? name : undefined,
    };
  });
}

/** The outlines of a draft and its child lists: records, what was left out, and values. `selected` is a slot of `child`. */
export function* marksOf(stage: Stage, evaluation: Evaluation, selected?: string, child?: string): Task<Mark[]> {
  const { page, draft, children } = evaluation;
  const records = [...evaluation.records, ...(draft.twin ? recordsOnOffer(evaluation) : [])];
  let within: Mark[] = [];
  for (const [name, group] of children)
    within = within.concat(yield* marksOf(stage, group, name === child ? selected : undefined));
  const shapes = (nodes: PageNode[]): Node[] => nodes.flatMap((node) => stage.shownAs(page, { node }) ?? []);
  const slots = yield* mapInSteps(slotsOf(draft), 1, (slot) =>
    valueMarks(stage, evaluation, slot, child === undefined && slot.name === selected),
  );
  return [
    ...records.map((record): Mark => ({ kind: 'record', shapes: shapes(record) })),
    ...draft.excluded.map(
      ({ xpath }): Mark => ({
        kind: 'excluded',
        shapes: shapes([nodeAt(page, xpath) as PageNode]),
        caption: 'left out',
      }),
    ),
    ...slots.flat(),
    ...within,
  ];
}
