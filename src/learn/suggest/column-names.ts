import { commonest, mean, spread } from '../../common/collections.ts';
import { areNested } from '../../match/cells.ts';
import { columnOf, isCell } from '../../page/grid.ts';
import { keyNear } from '../../page/json.ts';
import { innermost } from '../../page/leaves.ts';
import type { PageNode } from '../../page/page.ts';
import { contains, type Page, textLength, textOf } from '../../page/page.ts';
import type { RowTarget } from '../../page/rows.ts';
import { shownText } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { guessedName, nameFrom, statedName, unlike } from '../suggest-name.ts';
import type { SuggestedColumn } from './suggestion.ts';
import { best } from './suggestion.ts';

const NAMED_CELLS = 5;

/** What most of a column's cells are said to be. A caption that differs from record to record is part of the value. */
export function agreedName(page: Page, { cells }: SuggestedColumn): string | undefined {
  const names = spread(cells, NAMED_CELLS).map((cell) => statedName(page, cell));
  const agreed = commonest(names, String);
  return 2 * agreed.length > names.length ? agreed[0] : undefined;
}

/** What a header row calls the table cell that a text is all or the start of. */
function nameIn(page: Page, header: PageNode, { node, attribute, row }: RowTarget): string | undefined {
  const cell = row[0].children.find((each) => contains(each, node) && each.textStart === node.textStart);
  const over = cell && !attribute && header.children.filter(isCell)[columnOf(cell)];
  return over && /\p{L}/u.test(textOf(page, over)) ? nameFrom(shownText(page, over)) : undefined;
}

/** In JSON, a key that several columns have is told apart by its object's: `name` and `brand_name`. */
function withOwners(columns: SuggestedColumn[], names: (string | undefined)[]): (string | undefined)[] {
  const nodes = columns.map(({ cells }) => cells[0].node);
  return nodes.map(({ depth, parent }, at) => {
    const isDeeper = nodes.some((other, place) => names[place] === names[at] && other.depth < depth);
    const owner = isDeeper && parent && keyNear(parent);
    return owner ? nameFrom(`${owner} ${names[at]}`) : names[at];
  });
}

/** The name of each column. Where none is said to be the title, the longest link text with no name of its own is. */
export function columnNames(page: Page, columns: SuggestedColumn[], header?: PageNode): string[] {
  const own = columns.map(
    (column) => column.name ?? (header && nameIn(page, header, column.cells[0])) ?? agreedName(page, column),
  );
  const stated = page.cues.keys ? withOwners(columns, own) : own;
  const isLinkText = ({ cells, many }: SuggestedColumn): boolean =>
    !many && mean(cells, ({ node, attribute }) => !attribute && Boolean(innermost(node).traits & Trait.link)) > 0.5;
  const unnamed = stated.includes('title') ? [] : columns.filter((column, at) => !stated[at] && isLinkText(column));
  const title = best(unnamed, ({ cells }) => cells.length * mean(cells, ({ node }) => Math.min(textLength(node), 20)));
  const names: string[] = [];
  for (const [at, column] of columns.entries()) {
    const [cell] = column.cells;
    const name = column === title ? 'title' : (stated[at] ?? guessedName(page, cell));
    // A further link is called after its text.
    const text = columns.findIndex((other) => other !== column && other.cells.some((own) => areNested(own, cell)));
    const owner = name === 'link' && names.includes(name) ? names[text] : undefined;
    const reserved = column.name ? [] : columns.flatMap((other) => other.name ?? []);
    names.push(unlike(owner ? `${owner}_link` : name, [...names, ...reserved]));
  }
  return names;
}
