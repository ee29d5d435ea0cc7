import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import xpath from 'xpath';
import { seeded } from '../common/fixtures/fuzz.ts';

const { PathExpr, XNodeSet } = xpath;
const methods = () => [{ ...PathExpr }, { ...PathExpr.prototype }, { ...XNodeSet.prototype }];
const original = methods();
const { parseDocument } = await import('./parse.ts');

afterEach(() => vi.restoreAllMocks());

async function count(html, expression) {
  const { dom, root } = await parseDocument(html);
  return dom.evaluate(expression, dom.domOf(root)).length;
}

test('the package is left as it was for its other users', async () => {
  await count('<p>a', '//p | //b');
  expect(methods()).toEqual(original);
});

test('duplicates are dropped at each step, within predicates and arguments too', async () => {
  const steps = vi.spyOn(PathExpr, 'applyStep');
  const zigzag = '/../li'.repeat(6);
  expect(await count(`<ul>${'<li>a'.repeat(10)}`, `//ul[count(li${zigzag}) = 10]/li${zigzag}`)).toBe(10);
  expect(steps.mock.calls.length).toBeLessThan(200);
});

test('no node set is built by the package’s search through its members', async () => {
  const searches = vi.spyOn(XNodeSet.prototype, 'add');
  expect(await count('<p><b>a</b></p>'.repeat(50), '(//p | //b | //p[b | i])[text() or b]')).toBe(100);
  expect(searches).not.toHaveBeenCalled();
});

test('any path selects what the package itself selects', async () => {
  const { dom, root } = await parseDocument('<ul id=a><li>1<b>2</b><li class=c><b>3</b><b id=d>4</b></ul><b>5</b>');
  const node = dom.domOf(root);
  const axes = '/ // /ancestor:: /ancestor-or-self:: /preceding:: /preceding-sibling:: /following:: /../';
  const predicates = ['', '[1]', '[last()]', '[b|@id][2]', '[position()>1][1]', '[.>2]', '[count(../*)=2]', '[//b[2]]'];
  const step = fc.tuple(
    ...[axes.split(' '), ['*', 'b', 'li', 'node()'], predicates].map((some) => fc.constantFrom(...some)),
  );
  const path = fc.array(step, { maxLength: 3 }).map((steps) => `//*${steps.flat().join('')}`);
  const property = fc.property(path, path, fc.constantFrom(...predicates), (first, second, predicate) => {
    for (const expression of [first, `(${first} | ${second}/@*)${predicate}/.`]) {
      const ranks = (nodes) => nodes.map(({ rank }) => rank);
      expect(ranks(dom.evaluate(expression, node))).toEqual(
        ranks(xpath.parse(expression).select({ node, isHtml: true })),
      );
    }
  });
  fc.assert(property, seeded(300));
});
