/** Work that pauses between steps, so that a content script can give the page its turn. */
export type Task<Result> = Generator<void, Result, void>;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** `map`, with a pause after every `perStep` items. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  perStep: number,
  map: (item: Item, at: number) => Result,
): Task<Result[]> {
  const results: Result[] = [];
  for (const item of items) if (results.push(map(item, results.length)) % perStep === 0) yield;
  return results;
}

const ITEMS_PER_STEP = 100;

/** `filter`, with a pause now and then. */
export function* filterInSteps<Item>(items: readonly Item[], keeps: (item: Item) => boolean): Task<Item[]> {
  const kept: Item[] = [];
  for (const [at, item] of items.entries()) {
    if (at % ITEMS_PER_STEP === ITEMS_PER_STEP - 1) yield;
    if (keeps(item)) kept.push(item);
  }
  return kept;
}
