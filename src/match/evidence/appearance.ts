import { startOf, steadyClasses } from '../../page/builds.ts';
import { MARKED_CAPTION, SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionOf } from '../../page/captions.ts';
import { withinPage } from '../../page/derived.ts';
import { columnOf } from '../../page/grid.ts';
import { columnHeader } from '../../page/headers.ts';
import { nestOf, outermost } from '../../page/leaves.ts';
import { commonAncestor, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { holds, lineOf, type RowTarget } from '../../page/rows.ts';
import { readTarget } from '../../page/shown-text.ts';
import { FORMATTING_TAGS } from '../../page/tags.ts';
import { Trait } from '../../page/traits.ts';
import { digitShare } from '../../text/digits.ts';
import { formatOf } from '../../text/formats.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import { overlap, ratio } from '../../text/likeness.ts';

/** A text's format, or else whether it is a code or words. */
export const textKind = (text: string): string => formatOf(text) ?? (digitShare(text) > 0.3 ? 'code' : 'words');

export const kindIn = withinPage((_, text: string) => textKind(text));

/** The caption that names a value within its own record, with at least this strength. */
export function captionIn(page: Page, { node, attribute, row }: RowTarget, least = SURE_CAPTION): string | undefined {
  if (attribute || !page.cues.layout) return undefined;
  const caption = captionOf(page, outermost(node));
  // In a table of records, the cell before a value is another value.
  const isOwn =
    caption &&
    holds(row, caption.node) &&
    ((row[0].tag !== 'tr' && caption.node.id < node.id) || commonAncestor(caption.node, node) !== row[0]);
  // In a record of two texts, the first is a value too, unless the markup calls it a caption.
  if (isOwn && caption.strength >= (commonAncestor(caption.node, node) === row[0] ? MARKED_CAPTION : least))
    return caption.text;
  return inlineCaption(startOf(page, node));
}

/** Whether a node is only some words of a link, a heading or a sentence, as a highlighted search term is. */
function isFragment({ tag, parent, index }: PageNode): boolean {
  const isInText = FORMATTING_TAGS.has(tag) && parent?.children[index + 1]?.tag === '#text';
  return isInText || Boolean((parent?.traits ?? 0) & (Trait.link | Trait.heading));
}

/** What is compared of two values in records of one page. */
export interface Appearance {
  text: string;
  kind: string;
  caption: string | undefined;
  own: readonly string[];
  line: Set<string>;
  /** Its table cell's place in the row. */
  column: number | undefined;
  isWholeCell: boolean;
  isFragment: boolean;
  traits: number;
}

/** A `text` is what the slot reads, which may be only a part. Then the node's own caption is not the value's. */
export function appearanceOf(page: Page, cell: RowTarget & { text?: string }): Appearance {
  const whole = readTarget(page, cell);
  const { text = whole } = cell;
  const nest = cell.attribute ? [cell.node] : nestOf(cell.node).filter((node) => node.depth >= cell.row[0].depth);
  const inner = nest.at(-1) as PageNode;
  const line = lineOf({ row: cell.row, node: inner }).filter(isElement);
  const marks = new Set<string>();
  const own: string[] = [];
  for (const node of line) {
    const [name] = steadyClasses(page, node);
    marks.add(node.tag).add(name ?? node.tag);
    if (name && node !== cell.row[0] && nest.includes(node)) own.push(name);
  }
  const tableCell = line.find(({ tag, parent }) => tag === 'td' && parent === line[0]);
  return {
    text,
    kind: kindIn(page, text),
    caption: text === whole ? captionIn(page, cell) : undefined,
    own,
    line: marks,
    column: tableCell && columnOf(tableCell),
    isWholeCell:
      !cell.attribute &&
      tableCell !== undefined &&
      textLength(tableCell) === textLength(cell.node) &&
      columnHeader(tableCell) !== undefined,
    isFragment: !cell.attribute && isFragment(outermost(cell.node)),
    traits: inner.traits & (Trait.heading | Trait.link | Trait.struck | Trait.hidden),
  };
}

/** About 1 for another value of the example's column, and below 0 for what is more likely a neighbour. */
export function resemblance(appearance: Appearance, example: Appearance, isCaptioned: boolean): number {
  // A cell of a table is its column's, whatever its class: that may follow the value, as `up` and `down` do.
  if (example.isWholeCell && appearance.isWholeCell)
    return appearance.column !== example.column ? -1 : appearance.kind === example.kind ? 1 : 0.4;
  const isRenamed = example.own.length > 0 && !appearance.own.some((name) => example.own.includes(name));
  const against =
    (isRenamed ? (appearance.own.length ? 1.1 : 0.5) : 0) +
    (appearance.kind === example.kind ? 0 : example.kind === 'date' || example.kind === 'price' ? 0.9 : 0.6) +
    (appearance.traits === example.traits ? 0 : 0.4) +
    (appearance.column === example.column ? 0 : 0.6) +
    (appearance.isFragment && !example.isFragment ? 0.9 : 0) +
    (appearance.caption === example.caption ? 0 : isCaptioned ? 1.5 : 0.15) +
    (ratio(appearance.text.length, example.text.length) < 0.15 ? 0.4 : 0) +
    (appearance.line.size + example.line.size ? 0.8 * (1 - overlap(appearance.line, example.line)) : 0);
  return 1 - against;
}
