import { askBackground, siteOf } from '../protocol/index.ts';
import type { Tone } from '../ui/index.ts';

/** What the panel tells the user, with something that they can do about it. */
export interface Message {
  tone: Tone;
  text: string;
  notes?: string[];
  action?: { label: string; run(): unknown };
}

export const failure = (error: unknown): Message => ({ tone: 'bad', text: (error as Error).message });

export function closedFrame(url: string): Message {
  if (!siteOf(url)) return { tone: 'warn', text: 'That frame is sandboxed, and no extension can read it.' };
  return {
    tone: 'warn',
    text: `That is a frame from ${new URL(url).host}. Limpet needs your permission to read it.`,
    action: { label: 'Allow…', run: () => askBackground('askAccess', { url }) },
  };
}

/** An offer of similar records that went unanswered is made once more, as the user may expect them all. */
export function savedAs(name: string, offered: number, takeAll: () => unknown): Message {
  if (!offered) {
    return { tone: 'good', text: `Saved “${name}”. Open Limpet from the toolbar to check it or get the data.` };
  }
  return {
    tone: 'info',
    text: `Saved “${name}” as one record, though the page has others like it.`,
    action: { label: `Take all ${offered.toLocaleString('en')}`, run: takeAll },
  };
}
