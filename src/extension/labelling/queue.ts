/** Runs jobs one at a time, in order. A job that fails does not stop the next. */
export function createQueue(): <Result>(job: () => Result | Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
