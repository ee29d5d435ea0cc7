export { type Cleaned, cleanValue, suggestClean } from './clean/index.ts';
export { accept, acceptInSteps, reject, rejectInSteps } from './decide.ts';
export { type ExampleMatch, findExamples, type ValueExample } from './examples/index.ts';
export { extract, extractInSteps } from './extract.ts';
export { learn, learnInSteps } from './learn.ts';
export { isNextDisabled, isNextScripted, linksOf, nextAddress } from './links.ts';
export { cached, perPage } from './memo.ts';
export { indexTree, type PageIndex, type Tree } from './page/build.ts';
export { type DocumentOptions, fromDocument, readDocument } from './page/dom.ts';
export { namespaceAdvice } from './page/namespaces.ts';
export * from './page/page.ts';
export { absolutePath, find, findOne, select } from './page/path.ts';

export { suggestRecords } from './records/suggest.ts';
export { checkRule } from './rules.ts';
export { generateLocator } from './selectors/generate.ts';
export { locate, walk } from './selectors/locate.ts';
export { suggestName } from './suggest-name.ts';
export { finish, mapInSteps, type Task } from './task.ts';
