/** A node of a canonical tree. Keys are followed one at a time, which is far quicker than joining them. */
export class Branch<Item> {
  readonly items: Item[] = [];
  private branches: Map<string | number, Branch<Item>> | undefined;

  /** The items of each branch of the whole tree that has any, in the order of their first. */
  readonly filled: Item[][];

  constructor(filled: Item[][] = []) {
    this.filled = filled;
  }

  to(key: string | number): Branch<Item> {
    this.branches ??= new Map();
    let branch = this.branches.get(key);
    if (!branch) {
      branch = new Branch(this.filled);
      this.branches.set(key, branch);
    }
    return branch;
  }

  add(item: Item): this {
    if (this.items.push(item) === 1) this.filled.push(this.items);
    return this;
  }
}
