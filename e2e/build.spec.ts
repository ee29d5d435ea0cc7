import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { SCRIPTS } from '../src/extension/protocol/scripts.ts';

for (const build of ['dist/chrome', 'dist/firefox']) {
  test(`${build} has no access to sites until asked, cannot be detected, and injects no file over 60 kB`, () => {
    const manifest = JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8'));
    expect(manifest.permissions).toEqual(['activeTab', 'scripting', 'storage', 'unlimitedStorage']);
    for (const key of ['host_permissions', 'content_scripts', 'web_accessible_resources', 'externally_connectable']) {
      expect(manifest).not.toHaveProperty(key);
    }
    const files = readdirSync(`${build}/${SCRIPTS}`);
    expect(files).toContain('main.js');
    for (const file of files)
      expect(gzipSync(readFileSync(`${build}/${SCRIPTS}/${file}`)).length, file).toBeLessThan(60_000);
  });
}
