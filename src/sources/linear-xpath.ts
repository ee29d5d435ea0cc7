import xpath from 'xpath';

// The xpath package keeps duplicates from step to step, which is exponential, and builds each node set in quadratic
// time. So the paths and unions of the expressions that Limpet parses get methods of their own. The package itself is
// left alone, since the program that calls Limpet may use it too.

/** A node that knows its place in document order. */
export type Ranked = Node & { rank: number };

interface Result {
  nodes: Ranked[];
  nodeset(): Result;
}
interface Context {
  contextNode: Ranked;
  contextPosition: number;
  contextSize: number;
  clone(): Context;
}
interface Expression {
  evaluate(context: Context): Result;
}
interface Step {
  axis: number;
  predicates: Expression[];
}
interface Path extends Expression {
  filter?: Expression;
  filterPredicates?: Expression[];
  locationPath?: { absolute: boolean; steps: Step[] };
}
interface Union extends Expression {
  lhs: Expression;
  rhs: Expression;
}

/** The package exports these, and its types leave them out. */
const { BarOperation, PathExpr, Step, XNodeSet } = xpath as unknown as {
  BarOperation: new () => Union;
  PathExpr: (new () => Path) & {
    getRoot(context: Context, nodes: Ranked[]): Ranked;
    applyStep(step: Step, context: Context, node: Ranked): Ranked[];
    predicateMatches(predicate: Expression, context: Context): boolean;
  };
  Step: Record<string, number>;
  XNodeSet: new () => Result;
};

const REVERSE_AXES = [Step.ANCESTOR, Step.ANCESTORORSELF, Step.PRECEDING, Step.PRECEDINGSIBLING];

const distinct = (nodes: Ranked[]): Ranked[] => [...new Set(nodes)];
const nodeSet = (nodes: Ranked[]): Result => Object.assign(new XNodeSet(), { nodes, size: nodes.length });

function filtered(nodes: Ranked[], predicates: Expression[], outer: Context, isReverse = false): Ranked[] {
  if (!predicates.length || !nodes.length) return nodes;
  const context = outer.clone();
  let kept = nodes.toSorted((a, b) => (isReverse ? b.rank - a.rank : a.rank - b.rank));
  for (const predicate of predicates) {
    context.contextSize = kept.length;
    kept = kept.filter((node, at) => {
      [context.contextNode, context.contextPosition] = [node, at + 1];
      return PathExpr.predicateMatches(predicate, context);
    });
  }
  return kept;
}

function evaluatePath(this: Path, outer: Context): Result {
  const { filter, filterPredicates = [], locationPath } = this;
  const start = filter?.evaluate(outer);
  if (start && !filterPredicates.length && !locationPath) return start;
  const context = outer.clone();
  let nodes = start ? filtered(start.nodeset().nodes, filterPredicates, context) : [outer.contextNode];
  if (locationPath?.absolute) nodes = [PathExpr.getRoot(context, nodes)];
  for (const step of locationPath?.steps ?? []) {
    const isReverse = REVERSE_AXES.includes(step.axis);
    nodes = distinct(
      nodes.flatMap((node) => filtered(PathExpr.applyStep(step, context, node), step.predicates, context, isReverse)),
    );
  }
  return nodeSet(nodes);
}

function evaluateUnion(this: Union, context: Context): Result {
  return nodeSet(distinct([this.lhs, this.rhs].flatMap((side) => side.evaluate(context).nodeset().nodes)));
}

/** Parses an XPath, to be evaluated on ranked nodes. */
export function parseLinear(source: string): xpath.XPathEvaluator {
  const evaluator = xpath.parse(source);
  // A set's iterator reaches what is added on the way, so this visits the whole expression.
  const parts = new Set([(evaluator as unknown as { expression: object }).expression]);
  for (const part of parts) {
    if (part instanceof PathExpr) part.evaluate = evaluatePath;
    else if (part instanceof BarOperation) part.evaluate = evaluateUnion;
    for (const inner of Object.values(part)) if (inner && typeof inner === 'object') parts.add(inner);
  }
  return evaluator;
}
