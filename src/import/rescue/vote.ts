import { groupBy } from '../../common/collections.ts';
import { cached } from '../../common/memo.ts';
import { mapInSteps, type Task } from '../../common/task.ts';
import { firstAfter } from '../../page/lookups.ts';
import { ancestorsOf, commonAncestor, isElement, type Page, type PageNode } from '../../page/page.ts';
import { RECORDS_PER_STEP } from '../../page/rows.ts';
import { cellKey, type Hit } from './hits.ts';
import { type Hint, hintedness, isStruckHit, plainness } from './merit.ts';

/** A column of the file, with each cell's hits in page order. */
export interface Sought {
  name: string;
  cells: string[];
  hits: Hit[][];
  hint: Hint;
}

/** Where a column stands in the rows that agree on it, or why it is not placed. */
export type Verdict = { hits: Map<number, Hit> } | { cause: string };

/** One node for each row that is in the page. Every other column is sought by its route from there. */
type Anchors = Map<number, Hit>;

const ANCHORS_TRIED = 4;
const NEAREST = 4;
const RIVALS = 10;
const TWINS = { cause: 'two places show its values about equally often' };
/** A value this long is unlikely to be met by chance. */
const TELLING_LENGTH = 4;

/** Votes by place. A row votes once for a place, and a node serves one row, unlike a heading above them all. */
class Ballots {
  readonly #places = new Map<string, { hits: Map<number, Hit>; nodes: Set<PageNode> }>();

  cast(place: string, row: number, hit: Hit): void {
    const { hits, nodes } = this.#places.get(place) ?? { hits: new Map<number, Hit>(), nodes: new Set<PageNode>() };
    if (hits.has(row) || nodes.has(hit.node)) return;
    this.#places.set(place, { hits: hits.set(row, hit), nodes: nodes.add(hit.node) });
  }

  /** Each place's votes, the most first. */
  count(): Map<number, Hit>[] {
    return [...this.#places.values()].map(({ hits }) => hits).sort((a, b) => b.size - a.size);
  }
}

/** The sets of like nodes that show the most of a column's unique values. */
function* anchorSets(columns: Sought[]): Task<{ column: number; anchors: Anchors }[]> {
  const sets = yield* mapInSteps(columns, 1, ({ cells, hits }, column) => {
    const repeats = groupBy(cells, (cell) => cell);
    const ballots = new Ballots();
    for (const [row, own] of hits.entries()) {
      for (const hit of repeats.get(cells[row] as string)?.length === 1 ? own : []) {
        const tags = [hit.node, ...ancestorsOf(hit.node)].map(({ tag }) => tag);
        ballots.cast(`${hit.attribute} ${tags}`, row, hit);
      }
    }
    return ballots.count().flatMap((anchors) => (anchors.size > 1 ? { column, anchors } : []));
  });
  return sets
    .flat()
    .sort((a, b) => b.anchors.size - a.anchors.size)
    .slice(0, ANCHORS_TRIED);
}

const lineTo = (top: PageNode, node: PageNode): PageNode[] =>
  [node, ...ancestorsOf(node)].slice(0, node.depth - top.depth).reverse();

/** The way from an anchor to a hit, by positions and again by names, since optional values shift positions. */
function routesOf(anchor: PageNode, hit: Hit): string[] {
  const top = commonAncestor(anchor, hit.node);
  const [[from], down] = [lineTo(top, anchor), lineTo(top, hit.node)];
  const offset = from && down[0] ? down[0].index - from.index : 0;
  const start = `${hit.attribute} ${Boolean(hit.range)} ${isStruckHit(hit)} ${anchor.depth - top.depth}`;
  const byPosition = down.map(({ tag, position }, at) => tag + (at || !from ? position : offset));
  const byName = down.map((node) => `${node.tag}.${isElement(node) ? (node.classes[0] ?? '') : ''}`);
  const isNamed = byName.some((name) => !name.endsWith('.')) || down.length > 1;
  return [`${start} ${byPosition}`, ...(isNamed ? [`${start} ${Math.sign(offset)} ${byName}`] : [])];
}

const distance = (a: Hit, b: Hit): number => Math.abs(a.node.id - b.node.id);

const nodesOf = cached((hits: Hit[]) => hits.map(({ node }) => node));

function nearestTo(anchor: Hit, hits: Hit[]): Hit[] {
  const at = firstAfter(nodesOf(hits), anchor.node.id);
  const around = hits.slice(Math.max(0, at - NEAREST), at + NEAREST);
  return around.sort((a, b) => distance(a, anchor) - distance(b, anchor)).slice(0, NEAREST);
}

/** Whether enough rows agree: half of them, or a fifth when their values could not agree by chance. */
function isCarried({ cells }: Sought, rows: Map<number, Hit>, voters: number): boolean {
  const telling = new Set(
    [...rows.keys()].map((row) => cellKey(cells[row] as string)).filter(({ length }) => length >= TELLING_LENGTH),
  );
  if (rows.size < 2) return telling.size === 1 && voters <= 3;
  return rows.size * 2 >= voters || (telling.size > 1 && rows.size * 5 >= voters);
}

/**
 * Whether a twin column, as "filed" is of "posted", shows the same value in most rows, and wins nearly as many of
 * the rows that tell the two apart.
 */
function isTwin(best: Map<number, Hit>, other: Map<number, Hit>): boolean {
  const taken = new Set([...best.values()].map(({ node }) => node));
  const apart = [...other].filter(([, { node }]) => !taken.has(node));
  const shared = apart.filter(([row]) => best.has(row)).length;
  return shared * 2 > best.size && best.size - shared < 2 * (apart.length - shared);
}

function* voteOn(page: Page, column: Sought, anchors: Anchors): Task<Verdict> {
  const ballots = new Ballots();
  const inOrder = [...anchors.values()].sort((a, b) => a.node.id - b.node.id);
  for (const [at, [row, anchor]] of [...anchors].entries()) {
    if (at % RECORDS_PER_STEP === 0) yield;
    for (const hit of nearestTo(anchor, column.hits[row] ?? [])) {
      // A common value, such as "In stock", also stands in the neighbours' records.
      const kinship = ({ node }: Hit): number => commonAncestor(node, hit.node).depth;
      if (nearestTo(hit, inOrder).some((other) => kinship(other) > kinship(anchor))) continue;
      for (const route of routesOf(anchor.node, hit)) ballots.cast(route, row, hit);
    }
  }
  const places = ballots.count();
  const most = places[0]?.size ?? 0;
  const leaders = places
    .filter(({ size }) => size === most)
    .map((hits) => {
      const [[row, hit]] = [...hits] as [[number, Hit]];
      const hint = hintedness(page, hit, column.hint);
      return { hits, hint, plain: plainness(hit), far: distance(hit, anchors.get(row) as Hit) };
    })
    .sort((a, b) => b.hint - a.hint || b.plain - a.plain || a.far - b.far);
  const [best, rival] = leaders;
  const voters = [...anchors.keys()].filter((row) => column.cells[row]).length;
  if (!best) return { cause: 'none of its values is in the page' };
  if (!isCarried(column, best.hits, voters)) return { cause: `only ${most} of its ${voters} values agree on a place` };
  // Two places that win different rows hold different things, and nothing says which is meant.
  const isSplit = rival?.hint === best.hint && [...rival.hits.keys()].every((row) => !best.hits.has(row));
  const hasTwin = places.slice(0, RIVALS).some((other) => {
    const [hit] = [...other.values()] as [Hit];
    return isTwin(best.hits, other) && plainness(hit) >= best.plain && hintedness(page, hit, column.hint) >= best.hint;
  });
  if (hasTwin) return TWINS;
  return isSplit && most > 1 ? { cause: 'its values are split between two places' } : { hits: best.hits };
}

export const votesOf = (verdicts: Verdict[]): number =>
  verdicts.reduce((sum, verdict) => sum + ('hits' in verdict ? verdict.hits.size : 0), 0);

/** Places each column of a list by a vote across its rows. Undefined when no two rows are found alike. */
export function* voteOnList(page: Page, columns: Sought[]): Task<Verdict[] | undefined> {
  const outcomes: Verdict[][] = [];
  for (const { column, anchors } of yield* anchorSets(columns)) {
    const verdicts: Verdict[] = [];
    for (const each of columns) verdicts.push(yield* voteOn(page, each, anchors));
    // The anchors agree with themselves wherever they stand, so their column is put to the vote from another.
    const [witness] = verdicts.filter((_, at) => at !== column).sort((a, b) => votesOf([b]) - votesOf([a]));
    const again = witness && 'hits' in witness && (yield* voteOn(page, columns[column] as Sought, witness.hits));
    outcomes.push(again && (again === TWINS || votesOf([again]) > 1) ? verdicts.with(column, again) : verdicts);
  }
  const [best] = outcomes.sort((a, b) => votesOf(b) - votesOf(a));
  // A twin's own rows favour it, so the doubt stands if any anchors raise it.
  return best?.map((verdict, at) => (outcomes.some((verdicts) => verdicts[at] === TWINS) ? TWINS : verdict));
}

/** Places a value that stands once on the page. With no other row to vote, a short one needs its hint. */
export function placeOnce(page: Page, { cells, hits, hint }: Sought, row: number): Verdict {
  const { length } = cellKey(cells[row] ?? '');
  const [best, rival] = (hits[row] ?? [])
    .map((hit) => ({ hit, hint: hintedness(page, hit, hint), plain: plainness(hit) }))
    .sort((a, b) => Number(isStruckHit(a.hit)) - Number(isStruckHit(b.hit)) || b.hint - a.hint || b.plain - a.plain);
  if (!best) return { cause: 'none of its values is in the page' };
  const standsAlone = length >= TELLING_LENGTH && best.plain > -2 && (!rival || rival.plain <= -2);
  const isClear = length >= 2 * TELLING_LENGTH || best.hint > (rival?.hint ?? 0) || standsAlone;
  return isClear ? { hits: new Map([[row, best.hit]]) } : { cause: 'its value is too short to tell where it stands' };
}
