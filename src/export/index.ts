export * from './run/index.ts';
export * from './tables/index.ts';
