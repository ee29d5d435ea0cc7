import { budgetOf, MAX_VISITS, spend } from './budget.ts';
import type { Page, PageNode } from './page.ts';
import { along, plus, readingCost, tested, total, type Visits, visitsBy } from './visits.ts';

/** The inside of a bracket. */
interface Scope {
  /** `[`, `(` or a function's name with its bracket. */
  opener: string;
  offset: number;
  /** Where its paths start. */
  context: Visits;
  /** What its paths have selected so far. */
  selected?: Visits;
  /** How many nodes the step before it started from. */
  sources: number;
}

/** An XPath that costs no more than this many scans of the page takes nothing from the shared budget. */
const FREE_SCANS = 20;
const TOKEN =
  /"[^"]*"|'[^']*'|[\d.]*\d\.?|\.\.|\/\/|[!<>]=|(?:text|node|comment|processing-instruction)\([^)]*\)|\*|[\p{L}_][\p{L}\d_.-]*(?:::|\(|:[\p{L}\d_.*-]+)?|\S/gu;
const COMPARISON = /^[!<>=]/;
/** A path between these is only tested for being empty, so its text is not read. */
const BEFORE_TEST = /^(?:[[|(]|and|or|(?:not|count|boolean|name|local-name)\()?$/;
const AFTER_TEST = /^(?:[\])|]|and|or)?$/;
const READS_CONTEXT = /^(?:string|normalize-space|number)/;

/**
 * Follows an XPath on the index, taking every predicate as true, and counts the nodes that an evaluator would visit.
 * `measure` gives what a cheap first part of the XPath really selects, which makes the count closer.
 */
function visitsOf(page: Page, source: string, start: Visits, measure?: (xpath: string) => Visits): number {
  const xpath = source.replace(/("[^"]*"|'[^']*')|\s+(?=\(|::)/g, '$1');
  const outer: Scope[] = [];
  let scope: Scope = { opener: '(', offset: 0, context: start, sources: 1 };
  let path: Visits | undefined;
  let [visits, measured, sources, leftSide] = [0, 0, 0, 0];
  let [axis, previous, beforePath] = ['child', '', ''];
  let onAttribute = false;

  function step(way: string, test: string): void {
    const evaluations = total(scope.context);
    const from = path?.map((count) => Math.min(count, evaluations)) ?? scope.context;
    const reached = along(page, way, from);
    sources = total(from);
    visits += sources + total(reached) + page.nodes.length / 2;
    onAttribute = way === 'attribute';
    path = onAttribute ? reached : tested(page, test, reached);
    axis = 'child';
  }

  function endPath(after: string): void {
    if (!path) return;
    const isRead = !BEFORE_TEST.test(beforePath) || !AFTER_TEST.test(after);
    // Comparing two node sets reads each node of one for each node of the other.
    if (isRead) visits += (onAttribute ? total(path) : readingCost(page, path)) * Math.max(leftSide, 1);
    leftSide = COMPARISON.test(after) ? total(path) / (total(scope.context) || 1) : 0;
    scope.selected = scope.selected ? plus(scope.selected, path) : path;
    path = undefined;
  }

  function close(end: number): void {
    const inner = scope;
    scope = outer.pop() ?? scope;
    sources = inner.sources;
    if (inner.opener === '(') path = inner.selected;
    else if (inner.opener === 'id(') path = inner.context.map(() => 0).fill(total(inner.context));
    else if (inner.opener !== '[') {
      if (!inner.selected && READS_CONTEXT.test(inner.opener)) visits += readingCost(page, inner.context);
    } else if (measure && [scope, ...outer].every(({ opener }) => opener === '(')) {
      measured += visits;
      path = measure(xpath.slice(scope.offset, end));
    } else {
      const isPosition = /^(?:\d+|last\(\))\]$/.test(xpath.slice(inner.offset, end));
      const share = isPosition ? Math.min(sources / total(inner.context), 1) : 1;
      path = inner.context.map((count) => Math.max(count * share || 0, Math.min(count, 1)));
    }
  }

  for (const { 0: token, index } of xpath.matchAll(TOKEN)) {
    const end = index + token.length;
    const followsOperand = /^(?:[\])]|["'\d.].*)$/s.test(previous) || (path && !/(?:\/|::|@)$/.test(previous));
    const isOperator = followsOperand && /^(?:\*|and|or|div|mod)\(?$/.test(token);
    if (!path && !/(?:::|@)$/.test(previous)) beforePath = previous;
    if (isOperator) endPath(token.replace('(', ''));
    if (token === '[' || token.endsWith('(')) {
      outer.push(scope);
      scope = { opener: isOperator ? '(' : token, offset: end, context: path ?? scope.context, sources };
      path = undefined;
    } else if (token === '/' || token === '//') {
      const evaluations = total(scope.context);
      path ??= visitsBy(page, ({ parent }) => (parent ? 0 : evaluations));
      if (token === '//') step('descendant-or-self', 'node()');
    } else if (token === '@' || token.endsWith('::')) axis = token === '@' ? 'attribute' : token.slice(0, -2);
    else if (token === '.' || token === '..') step(token === '.' ? 'self' : 'parent', 'node()');
    else if (/^[\p{L}_*]/u.test(token) && !isOperator) step(axis, token);
    else endPath(token);
    if (visits + measured > MAX_VISITS) break;
    if (token === ']' || token === ')') close(end);
    previous = token;
  }
  return visits + measured;
}

function selectedBy(page: Page, xpath: string): Visits {
  const selected = new Float64Array(page.nodes.length);
  for (const found of page.dom.evaluate(xpath, page.dom.domOf(page.root))) {
    const node = page.dom.nodeOf(found) ?? page.dom.nodeOf((found as Attr).ownerElement ?? found.parentNode ?? found);
    if (node) selected[node.id] = (selected[node.id] as number) + 1;
  }
  return selected;
}

/**
 * Whether a user's XPath can be evaluated in bounded time. No evaluator can be stopped once it runs, so this is
 * settled first. An XPath that starts at a record is counted for all nodes like that record.
 */
export function isAffordable(page: Page, xpath: string, { tag, depth }: PageNode): boolean {
  const key = `${depth} ${tag} ${xpath}`;
  const { verdicts } = budgetOf(page);
  let verdict = verdicts.get(key);
  if (verdict === undefined) {
    const start = visitsBy(page, (node) => Number(node.depth === depth && node.tag === tag));
    const fits = (visits: number): boolean =>
      visits <= MAX_VISITS && spend(page, visits - FREE_SCANS * page.nodes.length);
    verdict =
      fits(visitsOf(page, xpath, start)) ||
      (depth === 0 && fits(visitsOf(page, xpath, start, (part) => selectedBy(page, part))));
    verdicts.set(key, verdict);
  }
  return verdict;
}
