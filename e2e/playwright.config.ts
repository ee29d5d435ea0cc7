import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../test-results',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'chromium', use: { browserName: 'chromium' }, grepInvert: /@firefox-only/ },
    { name: 'firefox', use: { browserName: 'firefox' }, grep: /@firefox/ },
  ],
});
