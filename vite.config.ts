import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { type BuildOptions, build, defineConfig, type Plugin } from 'vite';
import manifest from './manifest.json' with { type: 'json' };
import project from './package.json' with { type: 'json' };
import { SCRIPTS } from './src/extension/protocol/scripts.ts';

const PAGES = 'src/extension/pages';

const CHROME = { minimum_chrome_version: '127' };
const FIREFOX = {
  background: { scripts: [manifest.background.service_worker], type: 'module' },
  // Firefox cannot grant `alarms` later, and shows no warning for it.
  permissions: [...manifest.permissions, 'alarms'],
  optional_permissions: manifest.optional_permissions.filter((name) => name !== 'alarms'),
  browser_specific_settings: {
    gecko: {
      id: '{6c1f0b0e-5d0a-4c57-9a55-7b1f3e6d2a41}',
      strict_min_version: '140.0',
      data_collection_permissions: { required: ['none'] },
    },
  },
};

/** Builds each content script as one plain file. A module could be injected only if every page could read it. */
const contentScripts = (options: BuildOptions): Plugin => ({
  name: 'limpet:content-scripts',
  async writeBundle() {
    for (const script of Object.values(SCRIPTS)) {
      await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        build: {
          ...options,
          emptyOutDir: false,
          lib: { entry: `${script}.ts`, name: 'limpet', formats: ['iife'], fileName: () => `${script}.js` },
          // Otherwise an `index.ts` would pull in every module that it lists.
          rolldownOptions: { treeshake: { moduleSideEffects: false } },
        },
      });
    }
  },
});

export default defineConfig(({ mode }) => {
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  const pages = readdirSync(PAGES, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html'));
  const built = { ...manifest, version: project.version, ...(browser === 'firefox' ? FIREFOX : CHROME) };
  const options = {
    outDir: `dist/${browser}`,
    target: 'es2023',
    // Older targets turn `light-dark()` into variables that a shadow root does not get.
    cssTarget: ['chrome127', 'firefox140'],
  };
  return {
    plugins: [crx({ manifest: built as ManifestV3Export, browser }), contentScripts(options)],
    resolve: { alias: [{ find: /^fflate$/, replacement: resolve(PAGES, 'zip.ts') }] },
    // The manifest names the icons, and the demo shop stays out of the extension.
    publicDir: false,
    logLevel: 'warn',
    build: {
      ...options,
      modulePreload: false,
      rolldownOptions: { input: pages.map((page) => `${PAGES}/${page}`) },
    },
  };
});
