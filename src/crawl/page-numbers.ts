// What the numbers in a list's addresses say about the order of its pages.

const NUMBERS = /\d+/g;
const numbersIn = (address: string): number[] => (address.match(NUMBERS) ?? []).map(Number);

export const haveOneShape = (a: string, b: string): boolean => a.replace(NUMBERS, '0') === b.replace(NUMBERS, '0');

/** The numbers in which `to` differs from `from`. Undefined when they differ in anything else. */
export function changedNumbers(from: string, to: string): { at: number; was: number; is: number }[] | undefined {
  if (!haveOneShape(from, to)) return undefined;
  const earlier = numbersIn(from);
  return numbersIn(to).flatMap((is, at) => (is === earlier[at] ? [] : [{ at, was: earlier[at] as number, is }]));
}

/**
 * How many pages a link leads on from `here`, which the run reached from `before`. It is negative for a link that leads
 * back, and 0 for one that is no other page of this list.
 */
export function pagesAhead(before: string, here: string, link: string): number {
  const steps = changedNumbers(before, here);
  const last = numbersIn(here).length - 1;
  const distances = (changedNumbers(here, link) ?? []).map(({ at, was, is }) => {
    const step = steps?.find((step) => step.at === at);
    if (steps) return step ? (is - was) / (step.is - step.was) : 0;
    // The first page often has no number, so the second's is one that it lacks: a count from 1, or an offset.
    return at === last || !numbersIn(before).includes(was) ? (is - was) / (was <= 2 ? 1 : was) : 0;
  });
  return distances.every(Boolean) ? (distances[0] ?? 0) : 0;
}

/** Whether a link is to the list that an address shows, as `/shop?after=9` is for `/shop?page=2`. */
export function isSameList(address: string, link: string): boolean {
  if (!URL.canParse(address) || !URL.canParse(link)) return false;
  const [here, there] = [new URL(address), new URL(link)];
  const filters = [...here.searchParams].filter(([, value]) => !/\d/.test(value));
  const isFiltered = filters.every(([name, value]) => there.searchParams.get(name) === value);
  return here.origin === there.origin && isFiltered && haveOneShape(here.pathname, there.pathname);
}
