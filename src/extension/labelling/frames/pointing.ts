import { ancestorsOf, attributeOf, type Page, type PageNode, rawOf, type Target } from '../../../page/page.ts';
import { imageTarget } from '../../../values/image.ts';
import type { Picked } from '../draft/draft.ts';
import { pickedOf } from '../draft/evaluation.ts';
import { intoDocument, intoFrame, nodeOf, ownBox, type Shape, visiblePart } from '../screen/geometry.ts';
import { isElement, isFrame, outwards } from '../screen/tree.ts';
import type { Stage } from '../stage.ts';
import { amountAround } from './amount.ts';
import type { Pointed } from './messages.ts';
import { placeOf } from './paths.ts';

function foreignFrame(node: Node): Pointed['frame'] {
  if (!isFrame(node) || node.contentDocument || !node.contentWindow) return undefined;
  const into = (at: number) => intoFrame(node, intoDocument(node.ownerDocument, { x: at, y: at }));
  const [origin, one] = [into(0), into(1)];
  return {
    place: placeOf(node.contentWindow),
    url: node.src,
    origin,
    unit: { x: one.x - origin.x, y: one.y - origin.y },
  };
}

export function nameOf(stage: Stage, shape: Shape): string {
  if (!('nodeType' in shape)) return 'part of the text';
  return isElement(shape) ? stage.nameOf(shape) : 'text node';
}

export function describe(stage: Stage, shape: Shape): Pointed {
  const node = nodeOf(shape);
  const { left, top, right, bottom } = visiblePart(ownBox(shape), node);
  // Reading all the text of a large container would slow hovering.
  const text = isElement(node) && node.childElementCount > 5 ? '' : (node.textContent ?? '').trim().slice(0, 80);
  return {
    description: `${nameOf(stage, shape)}: ${text}`,
    box: { left, top, right, bottom },
    frame: foreignFrame(node),
  };
}

function pickedPart(stage: Stage, page: Page, range: Range): Picked | undefined {
  const [whole, first, last] = [range.commonAncestorContainer, range.startContainer, range.endContainer].map((shown) =>
    stage.sourceOf(page, shown),
  );
  if (!whole || !first || !last) return undefined;
  const { attribute } = whole;
  const node = whole.node.tag === '#text' && whole.node.parent?.children.length === 1 ? whole.node.parent : whole.node;
  const raw = rawOf(page, { node, attribute });
  const [start, end] = [first.node.rawStart + range.startOffset, last.node.rawStart + range.endOffset].map(
    (offset) => offset - node.rawStart,
  ) as [number, number];
  const part = raw.slice(start, end);
  const trimmed: [number, number] = [end - part.trimStart().length, start + part.trimEnd().length];
  return { ...pickedOf(page, { node, attribute }), range: part.trim() === raw.trim() ? undefined : trimmed };
}

/** Where a node's value is. With no text, it is an image's or a link's address, or an attribute in XML. */
function valueSource(page: Page, node: PageNode, wanted: string | undefined): Target {
  const near = [node, ...ancestorsOf(node).slice(0, 3)];
  // A link's text is clicked to mean its address.
  const holder = wanted && near.find((element) => attributeOf(element, wanted));
  if (holder) return { node: holder, attribute: wanted };
  if (node.textEnd > node.textStart) return { node: amountAround(page, node) ?? node };
  const image = imageTarget(node);
  if (image) return image;
  const attribute = ['src', 'data-src', 'srcset', 'href'].find((name) => attributeOf(node, name));
  if (attribute) return { node, attribute };
  const link = near.find((outer) => outer.tag === 'a');
  if (link) return { node: link, attribute: 'href' };
  return { node, attribute: page.kind === 'xml' ? node.attributes[0]?.name : undefined };
}

/** What a shape on screen means in the document. */
export function pickedAt(stage: Stage, page: Page, shape: Shape, wanted?: string): Picked | undefined {
  if (!('nodeType' in shape)) return pickedPart(stage, page, shape);
  if (!shape.isConnected) return undefined;
  for (const shown of outwards(shape)) {
    const target = stage.sourceOf(page, shown);
    if (target) return pickedOf(page, target.attribute ? target : valueSource(page, target.node, wanted));
  }
  return undefined;
}
