import { readFileSync } from 'node:fs';
import { expect, type Frame, type Page } from '@playwright/test';
import type { View } from './view.ts';

declare const axe: typeof import('axe-core');

/** Runs in the page. The whole report is slow to bring out of it. */
async function audit(): Promise<{ passes: number; violations: string[] }> {
  const { violations, passes } = await axe.run({ resultTypes: ['violations'] });
  return {
    passes: passes.length,
    violations: violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
  };
}

/** Runs axe-core in light and dark, on a page or one frame of it. Chromium only. */
export async function expectNoViolations({ raw }: View, frame: Frame = (raw as Page).mainFrame()): Promise<void> {
  if (!(await frame.evaluate('Boolean(window.axe)')))
    await frame.evaluate(`${readFileSync('node_modules/axe-core/axe.min.js', 'utf8')}; 0`);
  for (const colorScheme of ['light', 'dark'] as const) {
    await (raw as Page).emulateMedia({ colorScheme });
    const { violations, passes } = await frame.evaluate(audit);
    expect(passes).toBeGreaterThan(5);
    expect(violations, colorScheme).toEqual([]);
  }
}
