export { type Cleaned, cleanValue, suggestClean } from './clean/index.ts';
export { indexTree, type PageIndex, type Tree } from './page/build.ts';
export { type DocumentOptions, fromDocument, readDocument } from './page/dom.ts';
export * from './page/page.ts';
export { absolutePath, find, findOne, select } from './page/path.ts';
export { locate, walk } from './selectors/locate.ts';
export { finish, type Task } from './task.ts';
