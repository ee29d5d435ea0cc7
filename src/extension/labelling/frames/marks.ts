import type { Page, PageNode } from '../../../engine/index.ts';
import type { Places } from '../../protocol/to-solver.ts';
import { rangeOf, type Shape } from '../screen/geometry.ts';
import type { Mark } from '../screen/highlights.ts';
import { isText } from '../screen/tree.ts';
import type { Stage } from '../stage.ts';

/** A part is outlined alone where its text stands just once in its node. */
function narrowed(shown: Node, part: string): Shape {
  const texts = [shown, ...shown.childNodes].filter(isText).filter(({ data }) => data.includes(part));
  const [text] = texts;
  if (!text || shown.textContent?.split(part).length !== 2) return shown;
  const start = text.data.indexOf(part);
  return rangeOf(text, start, start + part.length);
}

/** The outlines of a draft: its records, what was left out, and each slot's values, the first with its name. */
export function marksOf(stage: Stage, page: Page, places: Places, selected: string | undefined): Mark[] {
  function shapesOf(id: number, attribute?: string, part?: string): Shape[] {
    const shown = stage.shownAs(page, { node: page.nodes[id] as PageNode, attribute });
    return shown ? [part === undefined ? shown : narrowed(shown, part)] : [];
  }
  return [
    ...places.records.map((ids): Mark => ({ kind: 'record', shapes: ids.flatMap((id) => shapesOf(id)) })),
    ...places.excluded.map((id): Mark => ({ kind: 'excluded', shapes: shapesOf(id), caption: 'left out' })),
    ...places.slots.flatMap(({ name, values }) =>
      values.map(
        ({ id, attribute, part }, at): Mark => ({
          kind: name === selected ? 'selected' : 'value',
          shapes: shapesOf(id, attribute, part),
          slot: name,
          caption: at === 0 && name === selected ? name : undefined,
        }),
      ),
    ),
  ];
}
