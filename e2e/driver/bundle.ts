import { build, type Rolldown } from 'vite';
import type { View } from './view.ts';

const scripts = new Map<string, string>();

async function scriptOf(entry: string): Promise<string> {
  const lib = { entry, formats: ['iife' as const], name: 'bundled' };
  const built = await build({ configFile: false, publicDir: false, logLevel: 'warn', build: { lib, write: false } });
  return `${(built as Rolldown.RolldownOutput[])[0]?.output[0].code}; globalThis.bundled = bundled; true`;
}

/** Runs a module of the project in a document, where its exports become the global `bundled`. */
export async function loadModule({ raw }: View, entry: string): Promise<void> {
  const script = scripts.get(entry) ?? (await scriptOf(entry));
  scripts.set(entry, script);
  await raw.evaluate(script);
}
