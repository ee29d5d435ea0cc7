import { resolve } from 'node:path';
import { build, type Plugin, type ResolvedConfig } from 'vite';
import { EXTRA_SCRIPTS } from '../src/extension/protocol/extras.ts';

const ENGINE = resolve('src/engine/index.ts');

/**
 * Builds the scripts that join the content script in a page when they are needed. Each takes the engine from the
 * global that the content script sets, and adds its own exports there, since an injected script cannot import.
 */
export function extraScripts(): Plugin {
  let options: ResolvedConfig['build'];
  return {
    name: 'limpet:extra-scripts',
    configResolved(config) {
      options = config.build;
    },
    async writeBundle() {
      const { outDir, target, cssTarget } = options;
      for (const [name, file] of Object.entries(EXTRA_SCRIPTS)) {
        await build({
          configFile: false,
          publicDir: false,
          logLevel: 'warn',
          build: {
            outDir,
            target,
            cssTarget,
            emptyOutDir: false,
            lib: {
              entry: `src/extension/labelling/extras/${name}.ts`,
              formats: ['iife'],
              name: `limpet.${name}`,
              fileName: () => file.slice(1),
            },
            rolldownOptions: {
              external: (id, importer = '') => resolve(importer, '..', id) === ENGINE,
              output: { extend: true, globals: () => 'limpet.engine' },
            },
          },
        });
      }
    },
  };
}
