import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../test-results',
  // Each has a browser and a profile of its own. A run mostly waits for its pages, so it takes four to fill two cores.
  workers: 4,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    // Firefox is slow to start, so two workers keep to it while the others begin on Chromium.
    { name: 'firefox', use: { browserName: 'firefox' }, grep: /@firefox/, workers: 2 },
    { name: 'chromium', use: { browserName: 'chromium' }, grepInvert: /@firefox-only/ },
  ],
});
