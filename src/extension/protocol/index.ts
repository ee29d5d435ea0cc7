export { UnreachableError } from './channel.ts';
export * from './detail.ts';
export * from './health.ts';
export * from './pages.ts';
export * from './patterns.ts';
export type { Change, Damaged, Entry, Saved } from './saved.ts';
export { askBackground } from './to-background.ts';
export * from './to-page.ts';
