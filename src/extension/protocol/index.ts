export { UnreachableError } from './channel.ts';
export * from './detail.ts';
export * from './health.ts';
export * from './names.ts';
export * from './pages.ts';
export * from './patterns.ts';
export { type Change, type Damaged, type Deleted, type Entry, type Saved, TRASH_DAYS } from './saved.ts';
export { askBackground } from './to-background.ts';
export * from './to-page.ts';
