import type { Page, PageNode, Target } from '../../../engine/index.ts';
import { slotsOf } from '../draft/draft.ts';
import { type Reading, valuesOf } from '../draft/reading.ts';
import type { Mark } from '../screen/highlights.ts';
import type { Stage } from '../stage.ts';
import { nodeAt } from './paths.ts';

function shapesOf(stage: Stage, page: Page, targets: Target[]): Node[] {
  return targets.flatMap((target) => stage.shownAs(page, target) ?? []);
}

/** The outlines of a draft: its records, what was left out, and each slot's values, the first with its name. */
export function marksOf(stage: Stage, reading: Reading, selected: string | undefined): Mark[] {
  const { page, draft, records } = reading;
  const shapes = (nodes: PageNode[]): Node[] =>
    shapesOf(
      stage,
      page,
      nodes.map((node) => ({ node })),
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
    ...slotsOf(draft).flatMap(({ name }) =>
      valuesOf(reading, name).map(
        (target, at): Mark => ({
          kind: name === selected ? 'selected' : 'value',
          shapes: shapesOf(stage, page, [target]),
          slot: name,
          caption: at === 0 && name === selected ? name : undefined,
        }),
      ),
    ),
  ];
}
