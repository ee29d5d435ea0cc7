import type { Wrapper } from '../../wrapper/index.ts';

export interface TableOptions {
  /** Whether rows end with their source and status. They do unless this is false. */
  provenance?: boolean;
}

/** Column names by what they hold. A name that a slot has already taken gets a prefix. */
export function columnNames({ slots, detail }: Wrapper): { own: string[]; detail: string[]; provenance: string[] } {
  const own = slots.map(({ name }) => name);
  const taken = new Set(own);
  function claim(name: string, prefix: string): string {
    if (taken.has(name)) return claim(prefix + name, prefix);
    taken.add(name);
    return name;
  }
  return {
    own,
    detail: detail?.wrapper.slots.map(({ name }) => claim(name, 'detail_')) ?? [],
    provenance: ['source', 'status'].map((name) => claim(name, 'limpet_')),
  };
}

export function columnsOf(wrapper: Wrapper, { provenance = true }: TableOptions = {}): string[] {
  const names = columnNames(wrapper);
  return [...names.own, ...names.detail, ...(provenance ? names.provenance : [])];
}
