export { type CopiedSelector, selectorAs } from './selectors/index.ts';
export * from './tables/index.ts';
export * from './targets/index.ts';
