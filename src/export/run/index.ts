export { ENDINGS, type Ending, endingAt, endingWithoutNext, type PageState } from './ending.ts';
export { recordKeys, withoutSeen } from './seen.ts';
