/** Maps items with at most `width` under way or waiting, and yields the results in order. `work` must not reject. */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  for await (const item of items) {
    underWay.push(work(item));
    if (underWay.length >= width) yield underWay.shift() as Promise<Result>;
  }
  yield* underWay;
}
