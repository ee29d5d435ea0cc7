import { isItem, jsonOf, lineTo } from '../page/json.ts';
import type { Page, PageNode } from '../page/page.ts';
import { dataOf } from '../sources/embedded.ts';
import {
  ABOUT_LIST_KEY,
  ENVELOPE_KEY,
  MONEY_KEY,
  PAGE_COUNT_KEY,
  PAGE_NUMBER_KEY,
  PAGE_TOTAL_KEY,
  POSITION_PARAMETER,
  TOTAL_KEYS,
} from '../text/lexicon/json-keys.ts';
import { fold } from '../text/words.ts';
import type { Extraction } from '../wrapper/index.ts';
import { regionOf } from './region.ts';
import type { Total } from './statements.ts';

/** What a position is on a list's first page. */
const FIRST = /^[01*]?$/;

const keyOf = (node: PageNode): string => fold(jsonOf(node).key ?? '');
const countIn = (node: PageNode): number => Number(/^\d+$/.exec(jsonOf(node).text ?? '')?.[0]);
const opened = (member: PageNode): PageNode[] =>
  jsonOf(member).type === 'object' && ABOUT_LIST_KEY.test(keyOf(member)) ? member.children.flatMap(opened) : [member];

/** The members that may describe an array: those beside it or its envelope, and those in an object such as `meta`. */
function membersAbout({ parent }: PageNode): PageNode[] {
  if (!parent?.parent) return [];
  return [...parent.children.flatMap(opened), ...(ENVELOPE_KEY.test(keyOf(parent)) ? membersAbout(parent) : [])];
}

/** Whether a total adds up money or some other value of the records. */
function isSum(total: PageNode, records: PageNode[]): boolean {
  const sums = new Map<string, number>();
  for (const value of records.flatMap(({ children }) => children))
    sums.set(keyOf(value), (sums.get(keyOf(value)) ?? 0) + Number(jsonOf(value).text));
  const isColumnSum = [...sums].some(([key, sum]) => !key.endsWith('id') && Math.abs(sum - countIn(total)) < 0.005);
  return isColumnSum || (total.parent as PageNode).children.some((member) => MONEY_KEY.test(keyOf(member)));
}

/** Whether an address names a later place in its list, in a usual parameter or in a part that the next one changes. */
function isLaterPage(here: URL, next = here): boolean {
  const [ours, theirs] = [here, next].map(({ pathname }) => pathname.split('/')) as [string[], string[]];
  const isPosition = (name: string, value: string): boolean =>
    POSITION_PARAMETER.test(fold(name)) || (next.searchParams.has(name) && !next.searchParams.has(name, value));
  return (
    [...here.searchParams].some(([name, value]) => !FIRST.test(value) && isPosition(name, value)) ||
    ours.some((part, at) => !FIRST.test(part) && /\d/.test(part) && part !== theirs[at])
  );
}

/** What JSON says of the size of a list that is one whole array in it. `next` is the next page's address. */
export function jsonTotal(page: Page, extraction: Extraction, next: string | undefined): Total {
  const records = regionOf(dataOf(page), extraction).records.flat();
  const array = records[0]?.parent;
  const size = records.length + (extraction.list?.skipped?.length ?? 0);
  if (array?.children.length !== size || lineTo(array).some(isItem) || !URL.canParse(page.url ?? '')) return {};
  const members = membersAbout(array);
  const counts = members.filter(countIn);
  const under = (key: RegExp): PageNode | undefined => counts.find((member) => key.test(keyOf(member)));
  const [plain, total, count] = TOTAL_KEYS.map(under);
  const named = counts.find((member) => keyOf(member) === `total${keyOf(array)}` && keyOf(array));
  // On a list's only page, `count` may be how many records were asked for.
  const stated = plain ?? named ?? (total && !isSum(total, records) ? total : next && count);
  const pages =
    under(PAGE_TOTAL_KEY) ?? (members.some((member) => PAGE_NUMBER_KEY.test(keyOf(member))) && under(PAGE_COUNT_KEY));
  return {
    // One that is no more than this page has may count this page alone.
    records: stated && countIn(stated) > size ? countIn(stated) : undefined,
    pages: pages ? countIn(pages) : undefined,
    isLater: isLaterPage(new URL(page.url as string), next ? new URL(next) : undefined),
  };
}
