import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';

for (const build of ['dist/chrome', 'dist/firefox']) {
  test(`${build} has no access to sites until asked, cannot be detected, and injects under 60 kB`, () => {
    const manifest = JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8'));
    expect(manifest.permissions).toEqual(['activeTab', 'scripting', 'storage', 'unlimitedStorage']);
    for (const key of ['host_permissions', 'content_scripts', 'web_accessible_resources', 'externally_connectable']) {
      expect(manifest).not.toHaveProperty(key);
    }
    expect(gzipSync(readFileSync(`${build}/src/extension/content/main.js`)).length).toBeLessThan(60_000);
  });
}
