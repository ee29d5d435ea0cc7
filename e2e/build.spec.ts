import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { SCRIPTS } from '../src/extension/protocol/scripts.ts';

for (const build of ['dist/chrome', 'dist/firefox']) {
  test(`${build} has no access to sites until asked, cannot be detected, and checks a page without the panel`, () => {
    const manifest = JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8'));
    const alarms = build.endsWith('firefox') ? ['alarms'] : [];
    expect(manifest.permissions).toEqual(['activeTab', 'scripting', 'storage', 'unlimitedStorage', ...alarms]);
    for (const key of ['host_permissions', 'content_scripts', 'web_accessible_resources', 'externally_connectable']) {
      expect(manifest).not.toHaveProperty(key);
    }
    const holdsPanel = (script) => readFileSync(`${build}/${script}.js`, 'utf8').includes('More clean-up');
    expect([holdsPanel(SCRIPTS.check), holdsPanel(SCRIPTS.label)]).toEqual([false, true]);
  });
}
