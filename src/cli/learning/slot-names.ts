import { childColumn } from '../../export/tables/columns.ts';

/** A slot as the command names it: `price`, or `reviews.author` for one of the child lists. */
export function splitName(name: string, children: string[]): { child?: string; slot: string } {
  const child = children.find((each) => name.startsWith(childColumn(each, '')));
  return { child, slot: child ? name.slice(childColumn(child, '').length) : name };
}
