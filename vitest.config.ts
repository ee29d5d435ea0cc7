import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const COMMAND = 'src/cli/**/*.test.ts';
/** Those that mock a module or a global, or watch one being loaded. The rest share one load of the engine. */
const ISOLATED = [
  'src/extension/{background,content,pages}/**/*.test.ts',
  'src/cli/reading/crawler.test.ts',
  'src/sources/linear-xpath.test.ts',
];

export default defineConfig({
  test: {
    testTimeout: 60_000 * Number(process.env.FUZZ ?? 1),
    // One more than there are cores, since the command's tests spend some of their time waiting.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        extends: true,
        test: {
          name: 'command',
          include: [COMMAND],
          exclude: ISOLATED,
          globalSetup: 'src/cli/fixtures/compile.ts',
          isolate: false,
          // Node loads the compiled command itself, as it does for a user.
          server: { deps: { external: [/\/dist\/lib\//] } },
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      {
        extends: true,
        test: { name: 'shared', include: ['src/**/*.test.ts'], exclude: [COMMAND, ...ISOLATED], isolate: false },
      },
    ],
  },
});
