import { groupBy } from '../common/collections.ts';
import { keep } from '../common/memo.ts';
import { finish, type Task } from '../common/task.ts';
import { indexTree } from '../page/build.ts';
import type { JsonValue } from '../page/json.ts';
import { innermost } from '../page/leaves.ts';
import { attributeOf, HTML_CUES, type Page, type PageNode } from '../page/page.ts';
import { absoluteAddress } from '../values/address.ts';
import type { Source } from '../wrapper/index.ts';
import { assignmentsIn } from './assignments.ts';
import { jsonPage } from './json.ts';
import { Malformed, parseJson, type Tally } from './literals.ts';

/** The names of the arrays that hold a page's JSON-LD, and its JSON scripts that have no id. */
export const [LINKED, NAMELESS] = ['ld+json', 'json'];
const NODES_PER_STEP = 2000;
const JAVASCRIPT = /^$|module|(?:java|ecma)script/;
const LOOKS_LIKE_JSON = /^\s*(?:\{\s*["']|\[\s*[[{"\d])/;
/** An id's own number changes with the page, as in `ProductJson-4711`. */
const SERIAL = /[-_]?\d{3,}/g;
/** What hid a script from the parsers of XHTML and of old browsers, and the end of a statement. */
const WRAPPING =
  /^\s*(?:\/\/|\/\*)?\s*<!(?:\[CDATA\[|--)(?:\s*\*\/)?|(?:(?:\/\/|\/\*)? ?(?:\]\]|--)>(?: ?\*\/)?|;)\s*$/g;

/** Some JSON in a page. It has no `value` when it is malformed. */
interface Block {
  readonly name: string;
  readonly host: PageNode;
  readonly value: JsonValue | undefined;
  /** It is an item of an array, even when it is the only one of its name. */
  readonly isItem: boolean;
}

function* parsedOrNot(source: string, tally: Tally): Task<JsonValue | undefined> {
  try {
    // Sites leave line breaks in their strings.
    return yield* parseJson(source.replace(WRAPPING, '').replace(/[\n\r]/g, ' '), tally);
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

/** JSON-LD's things, whether they stand alone, in an array or in a graph. */
function thingsIn(value: JsonValue): JsonValue[] {
  const graph = value.type === 'array' ? value : value.children?.find(({ key }) => key === '@graph');
  return graph?.type === 'array' ? (graph.children ?? []).flatMap(thingsIn) : [value];
}

function* blocksInScript(page: Page, host: PageNode, tally: Tally): Task<Block[]> {
  const type = attributeOf(host, 'type')?.toLowerCase() ?? '';
  if (JAVASCRIPT.test(type)) {
    const assignments = yield* assignmentsIn(page.codeOf(host), tally);
    return assignments.map(({ name, value, isPushed }) => ({ name, host, value, isItem: isPushed }));
  }
  if (!type.includes('json')) return [];
  const value = yield* parsedOrNot(page.codeOf(host), tally);
  if (type.includes('ld'))
    return (value ? thingsIn(value) : [value]).map((thing) => ({ name: LINKED, host, value: thing, isItem: true }));
  const id = attributeOf(host, 'id')?.replace(SERIAL, '');
  return [{ name: id || NAMELESS, host, value, isItem: !id }];
}

/** The blocks of one name as a member of the page's JSON. A malformed one keeps its place, so a list reports it. */
function memberFrom([key, blocks]: [string, Block[]]): JsonValue[] {
  if (!blocks.some(({ value }) => value)) return [];
  const values = blocks.map(({ host, value = { type: 'object', children: [] } }) => ({
    ...value,
    key: undefined,
    host,
  }));
  const [only] = blocks.length === 1 && !blocks[0]?.isItem ? values : [];
  return [only ? { ...only, key } : { type: 'array', key, children: values, isGathered: true }];
}

/** A browser shows a JSON document as a page of one `pre`. */
const isShownText = ({ root, text }: Page): boolean =>
  LOOKS_LIKE_JSON.test(text) && /^pre$/i.test(innermost(root).parent?.tag ?? '');

function* readEmbedded(page: Page): Task<Page> {
  const tally = { values: 0 };
  const whole = isShownText(page) && (yield* parsedOrNot(page.raw, tally));
  if (whole) return yield* jsonPage(whole, page.url);
  const found: Block[][] = [];
  for (const host of page.nodes) {
    if (host.id % NODES_PER_STEP === 0) yield;
    for (const { name, value } of host.attributes) {
      if (!LOOKS_LIKE_JSON.test(value)) continue;
      found.push([{ name, host, value: yield* parsedOrNot(value, tally), isItem: true }]);
      yield;
    }
    if (host.tag !== 'script' || page.kind !== 'html') continue;
    found.push(yield* blocksInScript(page, host, tally));
    yield;
  }
  const children = [...groupBy(found.flat(), ({ name }) => name)].flatMap(memberFrom);
  const data = yield* jsonPage({ type: 'object', children }, absoluteAddress(page, page.root, ''));
  return { ...data, isLossy: page.isLossy };
}

/** A JSON document has no markup, so a slot of that source finds an empty page. */
function* withoutMarkup(page: Page): Task<Page> {
  const none = (): undefined => undefined;
  const tree = { tag: none, inner: none, isForeign: Boolean, data: String, attributes: () => [], children: () => [] };
  return { ...page, ...(yield* indexTree(null, { ...tree, cues: HTML_CUES }, 'html')) };
}

/**
 * The page that a source is read from. All the JSON in a page's scripts and attributes is one JSON page: an object with
 * a member for each name. It is built when it is first asked for.
 */
export function* pageFor(page: Page, source: Source): Task<Page> {
  if ((page.kind === 'json') === (source === 'json')) return page;
  const other = page.derived.get(pageFor) ?? (yield* (source === 'json' ? readEmbedded : withoutMarkup)(page));
  // Another task may have built it meanwhile, and nodes of two builds must not meet.
  return (page.derived.get(pageFor) ?? keep(page.derived, pageFor, other)) as Page;
}

/** A page's JSON: itself if it is a JSON document, and else all that it embeds. */
export const dataOf = (page: Page): Page => finish(pageFor(page, 'json'));
