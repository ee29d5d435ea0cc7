import { html, list, names, part, partsOf, pictured, range } from '../../src/crawl/fixtures/lists.ts';

// Lists that take a real browser. Each has its `source`, the `kind` of its paging, and the answer to its script's
// request for a `batch`.

const MORE = '<button class="next">Load more</button>';
const TALL = '<style>li { height: 400px }</style>';

const LOADER = `<script>
  let [batch, isLoading] = [2, false];
  const button = document.querySelector('button');
  async function load() {
    if (isLoading || batch > 4) return;
    isLoading = true;
    if (button) button.disabled = true;
    const response = await fetch('/batch/' + batch);
    if (response.ok) parts.insertAdjacentHTML('beforeend', await response.text());
    if (response.ok && ++batch > 4) button?.remove();
    isLoading = false;
    if (button) button.disabled = false;
  }
  if (button) button.onclick = load;
  else onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 99 && load();
</script>`;

const growing = (kind, failure) => ({
  kind,
  source: html(TALL + list(partsOf(1), kind === 'more' ? MORE : '') + LOADER),
  batch: (at, times) => (at === 3 && failure(times)) || partsOf(at).join(''),
});

/** Holds only the rows in view, in nodes that it fills again as it is scrolled. */
export const recycled = (count) =>
  html(`<h1>Spare parts</h1><style>li { height: 50px } ul { margin: 0; box-sizing: border-box }</style>
  <div id="view" style="height: 300px; overflow: auto"><ul id="parts">${range(1, 8)
    .map((n) => part(n))
    .join('')}</ul></div><script>
  view.scrollTop = 0;
  (view.onscroll = () => {
    const first = Math.min(Math.floor(view.scrollTop / 50), ${count} - 8);
    parts.style.height = Math.min(first + 30, ${count}) * 50 + 'px';
    parts.style.paddingTop = first * 50 + 'px';
    [...parts.children].forEach(({ children: [link, price] }, at) => {
      const n = first + at + 1;
      [link.href, link.textContent, price.textContent] = ['/part/' + n, 'Part ' + n, '$' + n + '.50'];
    });
  })();
  view.scrollTop = 600;</script>`);

const LATE_PICTURES = `<script>
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) setTimeout(() => (target.src = target.nextSibling.pathname.replace('part', 'img')), 200);
    }
  });
  const watch = () => document.querySelectorAll('img').forEach((picture) => observer.observe(picture));
  new MutationObserver(watch).observe(parts, { childList: true });
  watch();
</script>`;
const withPictures = (at, src) => range(at * 9 - 8, 9).map((n) => pictured(n, src ?? `/img/${n}`));

export const SCRIPTED = {
  '“load more” that fails once': { ...growing('more', (times) => !times && 503), rows: names(12) },
  '“load more” that keeps failing': { ...growing('more', () => 503), rows: names(6), ending: 'stalled', cause: '503' },
  'scrolling that fails once': { ...growing('scroll', (times) => !times && 429), rows: names(12), ending: 'bottom' },
  'scrolling that keeps failing': { ...growing('scroll', () => 429), rows: names(6), ending: 'stalled', cause: '429' },
  'scrolling past screens with no records': {
    ...growing('scroll', () => false),
    source: growing('scroll').source.replace('<footer', '<footer style="height: 1500px"'),
    rows: names(12),
    ending: 'bottom',
  },
  'recycled rows': { kind: 'scroll', source: recycled(30), rows: names(30), ending: 'bottom' },
  'a Next that is a script’s link': {
    kind: 'next',
    source: html(list(partsOf(1), `<a class="next" href="javascript:void location.assign('/batch/2')">Next</a>`)),
    batch: () => html(list(partsOf(2))),
    rows: names(6),
  },
  'a “load more” that a style hides at the end': {
    ...growing('more', () => false),
    source: growing('more')
      .source.replace('button?.remove()', "button.classList.add('off')")
      .replace('<style>', '$&.off { display: none }'),
    rows: names(12),
  },
  'pictures that load late': {
    kind: 'more',
    labelled: html(list(withPictures(1), MORE)),
    source: html(list(withPictures(1, '/img/wait'), MORE) + LOADER.replaceAll('> 4', '> 2') + LATE_PICTURES),
    batch: (at) => withPictures(at, '/img/wait').join(''),
    rows: names(18),
    pictures: range(1, 18).map((n) => `/img/${n}`),
  },
};

export function scriptedSite({ source, batch }) {
  const asked = new Map();
  return (path) => {
    const times = asked.get(path) ?? 0;
    asked.set(path, times + 1);
    return path.startsWith('/list') ? source : path.startsWith('/batch') ? batch(Number(path.at(-1)), times) : 404;
  };
}
