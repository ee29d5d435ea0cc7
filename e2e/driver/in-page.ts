// The parts of the engine that tests and benchmarks run inside a browser, through `loadModule`.
export { extract } from '../../src/match/extract.ts';
export { absolutePath } from '../../src/page/path.ts';
export { generateLocator } from '../../src/selectors/generate.ts';
export { fromDocument } from '../../src/sources/live.ts';
