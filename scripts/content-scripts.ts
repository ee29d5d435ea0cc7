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
const LATE_REQUIRE = /Promise\.resolve\(\)\.then\(\(\)=>require\("\.\/([^"]+)"\)\)/g;

/** No export changes its value, so none needs a getter. */
const LIVE_EXPORT =
  /Object\.defineProperty\(exports,"([\w$]+)",\{enumerable:!0,get:function\(\)\{return ([\w$]+)\}\}\)/g;

/** Makes each chunk a plain script. Those that the main script always needs are joined into it. */
const injectable: Plugin = {
  name: 'limpet:injectable',
  enforce: 'post',
  generateBundle(_, bundle) {
    const chunks = bundle as Record<string, Chunk>;
    function needs(file: string, found = new Set<string>()): Set<string> {
      if (!found.has(file)) for (const imported of (chunks[file] as Chunk).imports) needs(imported, found.add(file));
      return found.add(file);
    }
    const main = needs('main.js');
    const importOf = (file: string): string =>
      `limpet.import("./${file}",${JSON.stringify([...needs(file)].filter((needed) => !main.has(needed)))})`;
    for (const chunk of Object.values(chunks)) {
      const body = chunk.code.replace(LATE_REQUIRE, (_, file) => importOf(file)).replace(LIVE_EXPORT, 'exports.$1=$2');
      const missed = chunk.dynamicImports.find((file) => !body.includes(importOf(file)));
      if (missed) throw new Error(`${chunk.fileName} imports ${missed} in a form that cannot be injected.`);
      // Firefox refuses a script whose last value cannot be cloned.
      chunk.code = `limpet.modules['./${chunk.fileName}'] = (exports, require) => {${body}\n}; void 0;`;
    }
    (chunks['main.js'] as Chunk).code = startOf([...main].map((file) => chunks[file]?.code).join('\n'));
    for (const file of main) if (file !== 'main.js') delete bundle[file];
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
          rolldownOptions: {
            treeshake: { moduleSideEffects: false },
            output: {
              chunkFileNames: ({ isDynamicEntry }) => (isDynamicEntry ? '[name].js' : 'shared-[name].js'),
              codeSplitting: { groups: [{ name: 'main', tags: ['$initial'] }] },
            },
          },
        },
      });
    },
  };
}
