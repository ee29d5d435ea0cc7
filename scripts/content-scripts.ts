import { build, type Plugin, type ResolvedConfig, type Rolldown } from 'vite';
import { SCRIPTS } from '../src/extension/protocol/scripts.ts';

type Chunk = Rolldown.OutputChunk;

/** The script may be injected twice. One that an update has orphaned does not count. */
const startOf = (modules: string): string => `if (!globalThis.limpet?.isRunning()) {
const modules = {}, loaded = {};
globalThis.limpet = { modules, require(file) {
  if (!loaded[file]) modules[file](loaded[file] = {}, limpet.require);
  return loaded[file];
} };
${modules}
limpet.require('./main.js');
}`;

/** What `import()` becomes in a minified CommonJS chunk. */
const LATE_REQUIRE = /Promise\.resolve\(\)\.then\(\(\)=>require\(("[^"]+")\)\)/g;

function moduleOf({ fileName, code, dynamicImports }: Chunk): string {
  const body = code.replace(LATE_REQUIRE, 'limpet.import($1)');
  const missed = dynamicImports.find((file) => !body.includes(`limpet.import("./${file}")`));
  if (missed) throw new Error(`${fileName} imports ${missed} in a form that cannot be injected.`);
  return `limpet.modules['./${fileName}'] = (exports, require) => {${body}\n};`;
}

/** Joins each entry's chunks into one file. Those that the main script holds are left out of the others. */
const injectable: Plugin = {
  name: 'limpet:injectable',
  enforce: 'post',
  generateBundle(_, bundle) {
    const chunks = new Map(Object.entries(bundle as Record<string, Chunk>));
    function needs(file: string, found = new Set<Chunk>()): Set<Chunk> {
      const chunk = chunks.get(file) as Chunk;
      if (!found.has(chunk)) for (const imported of chunk.imports) needs(imported, found.add(chunk));
      return found.add(chunk);
    }
    const main = needs('main.js');
    const parts = new Set([...chunks.values()].flatMap(({ dynamicImports }) => dynamicImports));
    const files = new Map([['main.js', startOf([...main].map(moduleOf).join('\n'))]]);
    for (const part of parts) {
      // Firefox refuses a script whose last value cannot be cloned.
      files.set(part, [...[...needs(part)].filter((chunk) => !main.has(chunk)).map(moduleOf), 'void 0;'].join('\n'));
    }
    for (const [file, chunk] of chunks) {
      if (files.has(file)) chunk.code = files.get(file) as string;
      else delete bundle[file];
    }
  },
};

/**
 * Builds the content script, split at each `import()`. An injected script cannot import unless its files are open to
 * every page, so each part is a plain script that adds its modules to a global, and `limpet.import` has it injected.
 */
export function contentScripts(): Plugin {
  let options: ResolvedConfig['build'];
  return {
    name: 'limpet:content-scripts',
    configResolved(config) {
      options = config.build;
    },
    async writeBundle() {
      const { outDir, target, cssTarget } = options;
      await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        plugins: [injectable],
        build: {
          outDir: `${outDir}/${SCRIPTS}`,
          target,
          cssTarget,
          lib: { entry: `${SCRIPTS}/main.ts`, formats: ['cjs'], fileName: () => 'main.js' },
          // Otherwise an `index.ts` would pull every module that it lists into the main script.
          rolldownOptions: { treeshake: { moduleSideEffects: false }, output: { chunkFileNames: '[name].js' } },
        },
      });
    },
  };
}
