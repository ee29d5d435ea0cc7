import { expect, type Frame, type Page } from '@playwright/test';
import axe from 'axe-core';
import type { View } from './view.ts';

/** Runs axe-core in light and dark, on a page or one frame of it. Chromium only. */
export async function expectNoViolations({ raw }: View, frame: Frame = (raw as Page).mainFrame()): Promise<void> {
  await frame.evaluate(`${axe.source}; 0`);
  for (const colorScheme of ['light', 'dark'] as const) {
    await (raw as Page).emulateMedia({ colorScheme });
    const { violations, passes } = (await frame.evaluate('axe.run()')) as axe.AxeResults;
    expect(passes.length).toBeGreaterThan(5);
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
}
