export { type Adoption, type AdoptOptions, adoptSelectors, type Scraper, type SelectorSlot } from './adopt.ts';
export type { Difference } from './rescue/compare.ts';
export { type Rescue, type RescueOptions, rescue } from './rescue/rescue.ts';
export { adoptScraper } from './scraper.ts';
export type { CssMatcher } from './select.ts';
