export { cleanValue } from './clean.ts';
export type { Cleaned } from './cleaned.ts';
export { suggestClean } from './suggest.ts';
