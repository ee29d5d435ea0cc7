/** Work that pauses between steps, so that a content script can give the page its turn. */
export type Task<Result> = Generator<void, Result, void>;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
