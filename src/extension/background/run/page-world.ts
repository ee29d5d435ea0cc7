/**
 * Runs in the page's own world before each move, and so uses nothing from outside itself. It clicks a `javascript:`
 * link, which an extension's script may not. And it tells the content script when the page's requests start and end,
 * since Chromium's own timings leave out those that hang, and a failed one whose body the page does not read.
 */
export function assistRun(pressEvent: string, requestEvent: string): void {
  const installed = Symbol.for(requestEvent);
  if (installed in window) return;
  Object.defineProperty(window, installed, { value: true });
  window.addEventListener(pressEvent, ({ target }) => (target as HTMLElement).click(), { capture: true });

  let count = 0;
  const tell = (news: object): boolean =>
    window.dispatchEvent(new CustomEvent(requestEvent, { detail: JSON.stringify(news) }));
  window.fetch = new Proxy(window.fetch, {
    apply(original, self, args) {
      const id = count++;
      tell({ id });
      const answer: Promise<Response> = Reflect.apply(original, self, args);
      answer.then(
        ({ url, status }) => tell({ id, isOver: true, url, status }),
        () => tell({ id, isOver: true }),
      );
      return answer;
    },
  });
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(original, request: XMLHttpRequest, args) {
      const id = count++;
      tell({ id });
      request.addEventListener('loadend', () => tell({ id, isOver: true }), { once: true });
      return Reflect.apply(original, request, args);
    },
  });
}
