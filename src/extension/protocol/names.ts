import type { Entry } from './saved.ts';

/** The name with the lowest number after it that no stored wrapper has. */
export function freeName(name: string, entries: Entry[]): string {
  const taken = new Set(entries.map(({ wrapper }) => wrapper.name));
  for (let number = 2; ; number++) {
    const numbered = `${name.slice(0, 190)} (${number})`;
    if (!taken.has(numbered)) return numbered;
  }
}
