import { collapse, contains, type PageNode, rawOf, type Target, textLength } from '../../page/page.ts';
import { rowHolding } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { count, quote } from '../../text/phrases.ts';
import { type Field, type Locator, locatorOf, shownSelector, stepsOf } from '../../wrapper/index.ts';
import type { Dialect } from './dialect.ts';
import { NOWHERE, type Placement, type Verdict } from './results.ts';
import type { Scene } from './scene.ts';
import { areNested, Trial } from './trial.ts';

/** One of the user's selectors. */
export interface Query {
  name: string;
  old: string;
  dialect: Dialect;
  attribute?: string;
  /** It found struck-out text on the old page, so the user's code is ready for that. */
  readsStruck?: boolean;
}

const holdsStruck = ({ traits, textTraits }: PageNode): boolean => Boolean(textTraits & ~traits & Trait.struck);

const summaryOf = ({ page }: Scene, targets: Target[]): Pick<Placement, 'value' | 'count'> => ({
  value: targets[0] ? collapse(rawOf(page, targets[0])) : null,
  count: targets.length,
});

/** A reason that names what a selector finds, if it finds anything. */
function naming(scene: Scene, start: string, targets: Target[]): string[] {
  const { value, count: amount } = summaryOf(scene, targets);
  return value === null ? [] : [`${start} ${quote(value)}${amount > 1 ? ` and ${amount - 1} more` : ''}`];
}

const withDoubts = (verdict: Verdict, doubts: string[]): Verdict =>
  doubts.length ? { ...verdict, status: 'uncertain', reasons: [...verdict.reasons, ...doubts] } : verdict;

/** For a part that gave no node. An empty list proves nothing either way. */
function unread(scene: Scene, { status, cause }: Pick<Field, 'status' | 'cause'>, now: Target[]): Verdict {
  const isEmpty = scene.partOf().status === 'ok' && !scene.records.length;
  const reasons = [...(cause ? [cause] : []), ...naming(scene, 'the old selector now finds', now)];
  return withDoubts({ ...NOWHERE, status: status === 'uncertain' ? status : 'missing', reasons }, [
    ...(isEmpty ? ['the list has no records today'] : []),
    ...(status === 'repaired' ? ['is now only in the page’s JSON'] : []),
  ]);
}

/** The verdict on a correction, with the engine's reasons. With no `selector`, the dialect could not say `locator`. */
function corrected(
  scene: Scene,
  name: string | undefined,
  selector: string | null,
  found: Target[],
  locator?: Locator,
): Verdict {
  const [best] = scene.partOf(name).candidates;
  const reasons = [...(best?.reasons ?? []), ...(best?.failed.map((rule) => `fails the rule: ${rule}`) ?? [])];
  const isFound = (path: string): boolean =>
    scene.nodesAt(path).some((row) => found.some(({ node }) => contains(row, node)));
  const lost =
    scene.extraction.list?.skipped?.filter(({ status, path }) => status === 'uncertain' && !isFound(path)) ?? [];
  const unsaid = `no one selector in this language finds it${locator ? `; Limpet reads it with ${shownSelector(locator)}` : ''}`;
  return withDoubts(
    { status: 'repaired', selector, ...summaryOf(scene, found), confidence: best?.confidence, reasons },
    [
      ...(lost[0] ? [`leaves out ${count(lost.length, 'row')} that may be a record: ${lost[0].cause}`] : []),
      ...(selector ? [] : [unsaid]),
    ],
  );
}

export function judgeRecords(scene: Scene, { old, dialect }: Query): Verdict {
  const { page, css, rows, anchors, extraction } = scene;
  const whole = new Trial(page, css);
  if (!rows.length) return unread(scene, scene.partOf(), whole.values(old).flat());

  /** Whether a selector gives each record a start of its own, and finds no more than `most` other rows. */
  function fits(selector: string, most: number): boolean {
    const trial = new Trial(page, css, selector);
    const starts = anchors.map((node) => trial.starts[trial.startOf(node)]);
    const isOwn = (start: PageNode | undefined, at: number) =>
      rows[at]?.some((node) => start && areNested(start, node));
    return trial.starts.length <= rows.length + most && new Set(starts).size === starts.length && starts.every(isOwn);
  }
  const skipped = extraction.list?.skipped?.length ?? 0;
  const isKept = fits(old, extraction.list?.status === 'ok' ? Infinity : skipped);
  const locators = isKept ? [] : (scene.repaired.list?.locators ?? []);
  const targets = rows.map(([node]) => ({ node }));
  const selector = isKept ? old : whole.write(dialect, locators, targets, (each) => fits(each, skipped));
  const found = selector ? whole.nodes(selector).flat() : targets;
  const verdict: Verdict = isKept
    ? { status: 'ok', selector, ...summaryOf(scene, found), reasons: [] }
    : corrected(scene, undefined, selector, found, locators[0]);
  const others = found.length - rows.length;
  if (others) verdict.reasons.push(`also finds ${count(others, 'row')} that Limpet would leave out`);
  return verdict;
}

/** A value's parts that are not struck out. Limpet passes over a former price within it, and a user's code would not. */
function unstruck(target: Target): Target[] {
  const { node, attribute } = target;
  if (attribute || !holdsStruck(node)) return [target];
  return node.children
    .filter((child) => textLength(child) && !(child.traits & Trait.struck))
    .flatMap((child) => unstruck({ node: child }));
}

/** A slot's values, by the start that they must be found from. A heading is in many records, and counts once for each start. */
function wantedFrom(trial: Trial, scene: Scene, { name, readsStruck }: Query): Target[][] {
  const wanted = trial.starts.map(() => new Map<PageNode, Target>());
  for (const [at, record] of scene.records.entries()) {
    const own = wanted[trial.startOf(scene.anchors[at] as PageNode)];
    const targets = scene.targetsOf(record[name]);
    for (const target of readsStruck ? targets : targets.flatMap(unstruck)) own?.set(target.node, target);
  }
  return wanted.map((own) => [...own.values()]);
}

/** From the page, a column's locator goes on from the list's. */
function locatorsOf({ repaired: { list, slots } }: Scene, name: string, isFromPage: boolean): Locator[] {
  const { locators = [], scope } = slots.find((slot) => slot.name === name) ?? {};
  if (!list || scope || !isFromPage) return locators;
  const lead = stepsOf(list.locators[0] as Locator);
  return locators.flatMap((each) => {
    const steps = stepsOf(each);
    return lead && steps ? locatorOf([...lead, ...steps], 'page', each.attribute) : [];
  });
}

/** Judges a selector from the records that `record` finds, or with none from the page. */
export function judgeSlot(scene: Scene, query: Query, record?: string): Verdict {
  const { name, old, dialect, attribute, readsStruck } = query;
  const { page, css, rows, records, extraction } = scene;
  const trial = new Trial(page, css, record);
  const wanted = wantedFrom(trial, scene, query);
  const targets = wanted.flat();
  const withheld = records.flatMap((each) => each[name] ?? []).filter(({ status }) => status === 'uncertain');
  const now = trial.values(old, attribute);
  if (!targets.length) return unread(scene, withheld[0] ?? scene.partOf(name), now.flat());

  const among = (parts: { path: string | null }[] = []) => {
    const nodes = parts.flatMap(({ path }) => scene.nodesAt(path));
    return ({ node }: Target): boolean => nodes.some((each) => areNested(each, node));
  };
  const [isWithheld, isSkipped] = [among(withheld), among(extraction.list?.skipped)];
  // A selector that reaches beyond a healthy list may be right, where Limpet is not, so it is kept and questioned.
  const isStray = ({ node }: Target): boolean =>
    extraction.list?.status === 'ok' && !rowHolding(rows, node) && !targets.some((each) => areNested(each.node, node));
  const textOf = (own: Target[] = []): string => own.map((each) => rawOf(page, each).replace(/\s/g, '')).join('');
  function agrees(found: Target[][], mayStray: boolean): boolean {
    const counts = (each: Target): boolean => !isWithheld(each) && !isSkipped(each) && !(mayStray && isStray(each));
    return found.every((own, at) => [own, own.filter(counts)].some((each) => textOf(each) === textOf(wanted[at])));
  }

  const read = dialect.language === 'css' ? targets[0]?.attribute : undefined;
  let verdict: Verdict = { ...NOWHERE, status: 'ok', selector: old };
  let found = now.flat();
  if (!agrees(now, true)) {
    const locators = locatorsOf(scene, name, !record);
    const selector = trial.write(dialect, locators, targets, (each) => agrees(trial.values(each, read), false));
    found = selector ? trial.values(selector, read).flat() : targets;
    const isCut =
      !readsStruck && records.some((each) => scene.targetsOf(each[name]).some(({ node }) => holdsStruck(node)));
    verdict = corrected(scene, name, selector, found, isCut ? undefined : locators[0]);
    if (isCut) verdict.reasons.push('a value now stands beside struck-out text, such as a former price');
    verdict.reasons.push(...naming(scene, 'the old selector now finds', now.flat()));
  }
  const [doubtful] = withheld;
  // The engine's own nodes give the value whole, where Scrapy gives it in pieces.
  return withDoubts({ ...verdict, ...summaryOf(scene, targets), ...(read && { attribute: read }) }, [
    ...naming(scene, 'also finds, in rows that Limpet would leave out,', found.filter(isSkipped)),
    ...(doubtful ? [`has ${count(withheld.length, 'value')} in doubt, such as ${quote(doubtful.raw ?? '')}`] : []),
    ...naming(
      scene,
      'also finds, outside the list,',
      found.filter((each) => isStray(each) && !isSkipped(each)),
    ),
  ]);
}
