import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import manifest from './manifest.json' with { type: 'json' };
import project from './package.json' with { type: 'json' };
import { contentScripts } from './scripts/content-scripts.ts';

const PAGES = 'src/extension/pages';

const CHROME = { minimum_chrome_version: '127' };
const FIREFOX = {
  background: { scripts: [manifest.background.service_worker], type: 'module' },
  browser_specific_settings: {
    gecko: {
      id: '{6c1f0b0e-5d0a-4c57-9a55-7b1f3e6d2a41}',
      strict_min_version: '140.0',
      data_collection_permissions: { required: ['none'] },
    },
  },
};

export default defineConfig(({ mode }) => {
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  const pages = readdirSync(PAGES, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html'));
  const built = { ...manifest, version: project.version, ...(browser === 'firefox' ? FIREFOX : CHROME) };
  return {
    plugins: [crx({ manifest: built as ManifestV3Export, browser }), contentScripts()],
    resolve: { alias: [{ find: /^fflate$/, replacement: resolve(PAGES, 'zip.ts') }] },
    // The manifest names the icons, and the demo shop stays out of the extension.
    publicDir: false,
    logLevel: 'warn',
    build: {
      outDir: `dist/${browser}`,
      target: 'es2023',
      // Older targets turn `light-dark()` into variables that a shadow root does not get.
      cssTarget: ['chrome127', 'firefox140'],
      modulePreload: false,
      rolldownOptions: { input: pages.map((page) => `${PAGES}/${page}`) },
    },
  };
});
