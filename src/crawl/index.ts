export type { Detail, Reading } from '../export/tables/reading.ts';
export { detailAddresses, fragmentOf, isRoute, SHARED_PAGE, sharedPageFinder, withoutFragment } from './addresses.ts';
export { ENDINGS, type Ending, endingAt, endingWithoutNext, type PageState } from './ending.ts';
export { recordKeys, withoutSeen } from './seen.ts';
