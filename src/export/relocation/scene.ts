import type { CssMatcher } from '../../import/select.ts';
import { accept } from '../../learn/decide.ts';
import { extract } from '../../match/extract.ts';
import { collapse, contains, type Page, type PageNode, rawOf, type Target } from '../../page/page.ts';
import { find } from '../../page/path.ts';
import { type Row, rowHolding } from '../../page/rows.ts';
import { count, quote } from '../../text/phrases.ts';
import {
  type Candidate,
  type Choice,
  type Extraction,
  type Field,
  isDelivered,
  type Locator,
  locatorOf,
  shownSelector,
  stepsOf,
  type Wrapper,
} from '../../wrapper/index.ts';
import { deliveredRecords } from '../tables/reading.ts';
import type { Dialect } from './dialect.ts';
import { NOWHERE, type Placement, type Verdict } from './results.ts';
import { areNested, Trial } from './trial.ts';

/** One of the user's selectors. */
export interface Query {
  name: string;
  old: string;
  dialect: Dialect;
  attribute?: string;
}

const evidenceOf = ({
  candidates: [best],
}: {
  candidates: Candidate[];
}): Pick<Placement, 'confidence' | 'reasons'> => ({
  confidence: best?.confidence,
  reasons: [...(best?.reasons ?? []), ...(best?.failed.map((rule) => `fails the rule: ${rule}`) ?? [])],
});

/** The new page as a wrapper reads it. The user's selectors are judged, and corrected, against that. */
export class Scene {
  readonly extraction: Extraction;
  readonly #page: Page;
  readonly #css: CssMatcher | undefined;
  readonly #wrapper: Wrapper;
  readonly #records: Extraction['records'];
  readonly #rows: Row[];
  /** For each record, a node that any selector for the record must lead to. */
  readonly #anchors: PageNode[];
  #repaired?: Wrapper;

  constructor(page: Page, wrapper: Wrapper, css: CssMatcher | undefined) {
    [this.#page, this.#wrapper, this.#css] = [page, wrapper, css];
    this.extraction = extract(wrapper, page);
    this.#records = deliveredRecords(this.extraction);
    const paths = this.extraction.list?.paths.slice(0, this.#records.length) ?? [];
    this.#rows = paths.map((own) => own.flatMap((path) => this.#nodesAt(path)) as Row);
    const own = wrapper.slots.filter(({ scope }) => !scope);
    this.#anchors = this.#records.map(
      (record, at) =>
        own.flatMap(({ name }) => this.#targetsOf(record[name]))[0]?.node ?? this.#rows[at]?.[0] ?? page.root,
    );
  }

  /** The page as it is read once the user has accepted a candidate. */
  after(choice: Choice): Scene {
    return new Scene(this.#page, accept(this.#wrapper, this.#page, [choice]), this.#css);
  }

  /** The slot's health and candidates, or with no name the list's. */
  partOf(name?: string): Pick<Field, 'status' | 'candidates'> {
    const { list, records } = this.extraction;
    const part = name === undefined ? list : list ? list.slots[name] : records[0]?.[name];
    // A whole list is seldom gone, so that is said only when nothing is like it.
    if (part && part === list && part.status === 'missing' && part.candidates.length)
      return { ...part, status: 'uncertain' };
    return part ?? { status: 'missing', candidates: [] };
  }

  /** The trial that starts from each match of a record selector, or with none from the page. */
  trialFrom(record?: string): Trial {
    const whole = new Trial(this.#page, this.#css);
    return record
      ? new Trial(
          this.#page,
          this.#css,
          whole
            .nodes(record)
            .flat()
            .map(({ node }) => node),
        )
      : whole;
  }

  judgeRecords({ old, dialect }: Query): Verdict {
    const part = this.partOf();
    if (!this.#records.length) return this.#unread(part, this.trialFrom().values(old));
    const leadsToAll = (trial: Trial): boolean => {
      const places = this.#anchors.map((node) => trial.startOf(node));
      const isOwn = (start: PageNode | undefined, row: Row): boolean =>
        row.some((node) => start && areNested(start, node));
      return (
        new Set(places).size === places.length &&
        this.#rows.every((row, at) => isOwn(trial.starts[places[at] as number], row))
      );
    };
    const others = ({ starts }: Trial): number => starts.length - this.#rows.length;
    const skipped = this.extraction.list?.skipped?.length ?? 0;
    const isKept = leadsToAll(this.trialFrom(old)) && (part.status === 'ok' || others(this.trialFrom(old)) <= skipped);
    const fits = (selector: string): boolean => {
      const trial = this.trialFrom(selector);
      return others(trial) <= skipped && leadsToAll(trial);
    };
    const { locators = [] } = isKept ? {} : (this.#withRepairs().list ?? {});
    const targets = this.#rows.map(([node]) => ({ node }));
    const selector = isKept ? old : this.trialFrom().write(dialect, locators, targets, fits);
    const found = selector ? this.trialFrom().nodes(selector).flat() : targets;
    const verdict = this.#verdict(selector, isKept, found, part, locators);
    const extra = found.length - targets.length;
    if (extra) verdict.reasons.push(`also finds ${count(extra, 'row')} that Limpet would leave out`);
    return verdict;
  }

  judgeSlot({ name, old, dialect, attribute }: Query, trial: Trial): Verdict {
    const part = this.partOf(name);
    const fields = this.#records.flatMap((record) => record[name] ?? []);
    const wanted: Target[][] = trial.starts.map(() => []);
    // A heading, or a value that stands once, is in many records.
    const seen = new Set<string>();
    for (const [at, record] of this.#records.entries()) {
      const start = trial.startOf(this.#anchors[at] as PageNode);
      for (const target of this.#targetsOf(record[name]))
        if (seen.size < seen.add(`${start} ${target.node.id}`).size) wanted[start]?.push(target);
    }
    const targets = wanted.flat();
    const withheld = fields.filter(({ status }) => status === 'uncertain');
    const now = trial.values(old, attribute);
    if (!targets.length) return this.#unread(withheld[0] ?? part, now);

    const open = [...withheld, ...(this.extraction.list?.skipped ?? [])].flatMap(({ path }) => this.#nodesAt(path));
    const isOpen = (node: PageNode): boolean => open.some((each) => areNested(each, node));
    const textOf = (own: Target[] = []): string =>
      own.map((each) => rawOf(this.#page, each).replace(/\s/g, '')).join('');
    const agrees = (found: Target[][], counts: (node: PageNode) => boolean = () => true): boolean =>
      found.every(
        (own, at) =>
          textOf(own) === textOf(wanted[at]) ||
          textOf(own.filter(({ node }) => counts(node) && !isOpen(node))) === textOf(wanted[at]),
      );
    // A selector that reaches beyond a healthy list may be right, where Limpet is not, so it is kept and questioned.
    const isListed = (node: PageNode): boolean =>
      this.partOf().status !== 'ok' ||
      Boolean(rowHolding(this.#rows, node)) ||
      targets.some((each) => areNested(each.node, node));
    const isKept = agrees(now, isListed);
    const read = dialect.language === 'css' ? targets[0]?.attribute : undefined;
    const locators = isKept ? [] : this.#locatorsOf(name, trial);
    const selector = isKept ? old : trial.write(dialect, locators, targets, (each) => agrees(trial.values(each, read)));
    const found = (isKept ? now : selector ? trial.values(selector, read) : wanted).flat();
    const verdict = this.#verdict(selector, isKept, found, part, locators);
    // Scrapy gives a value in pieces when it has markup inside.
    Object.assign(verdict, this.#summaryOf(targets), read && { attribute: read });
    if (!isKept) verdict.reasons.push(...this.#whatIsFound(now));
    const strays = found.filter(({ node }) => !isListed(node) && !isOpen(node));
    const doubts = [
      ...withheld
        .slice(0, 1)
        .map(({ raw, cause = '' }) =>
          `${count(withheld.length, 'value is', 'values are')} in doubt${raw ? `, as ${quote(raw)} is` : ''}. ${cause}`.trim(),
        ),
      ...strays
        .slice(0, 1)
        .map(
          (first) =>
            `also finds ${count(strays.length, 'value')} outside the list, such as ${quote(rawOf(this.#page, first))}`,
        ),
    ];
    return doubts.length ? { ...verdict, status: 'uncertain', reasons: [...verdict.reasons, ...doubts] } : verdict;
  }

  #verdict(
    selector: string | null,
    isKept: boolean,
    found: Target[],
    part: Pick<Field, 'candidates'>,
    [locator]: Locator[],
  ): Verdict {
    const { confidence, reasons } = isKept ? NOWHERE : evidenceOf(part);
    const lost = (this.extraction.list?.skipped ?? []).filter(
      ({ status, path }) =>
        status === 'uncertain' &&
        !isKept &&
        !this.#nodesAt(path).some((row) => found.some(({ node }) => contains(row, node))),
    );
    const doubts = [
      ...lost.slice(0, 1).map(({ cause }) => `leaves out ${count(lost.length, 'row')} that may be a record: ${cause}`),
      ...(selector
        ? []
        : [`no one selector in this language finds it; Limpet reads it with ${locator && shownSelector(locator)}`]),
    ];
    const status = doubts.length ? 'uncertain' : isKept ? 'ok' : 'repaired';
    return { status, selector, ...this.#summaryOf(found), confidence, reasons: [...reasons, ...doubts] };
  }

  /** For a part that gave no value. An empty list proves nothing either way. */
  #unread({ status, cause }: Pick<Field, 'status' | 'cause'>, now: Target[][]): Verdict {
    const isEmpty = this.partOf().status === 'ok' && !this.#records.length;
    const reasons = [
      ...(isEmpty ? ['the list has no records today'] : []),
      ...(cause ? [cause] : []),
      ...this.#whatIsFound(now),
    ];
    return { ...NOWHERE, status: isEmpty || status === 'uncertain' ? 'uncertain' : 'missing', reasons };
  }

  #whatIsFound(now: Target[][]): string[] {
    const { value, count: amount } = this.#summaryOf(now.flat());
    return value === null
      ? []
      : [`the old selector now finds ${quote(value)}${amount > 1 ? ` and ${amount - 1} more` : ''}`];
  }

  #summaryOf(targets: Target[]): Pick<Placement, 'value' | 'count'> {
    return { value: targets[0] ? collapse(rawOf(this.#page, targets[0])) : null, count: targets.length };
  }

  #withRepairs(): Wrapper {
    this.#repaired ??= accept(this.#wrapper, this.#page);
    return this.#repaired;
  }

  /** From the page, a column's locator goes on from the list's. */
  #locatorsOf(name: string, trial: Trial): Locator[] {
    const { list, slots } = this.#withRepairs();
    const { locators = [], scope } = slots.find((slot) => slot.name === name) ?? {};
    if (!list || scope || trial.starts[0] !== this.#page.root) return locators;
    const lead = stepsOf(list.locators[0] as Locator);
    return locators.flatMap((each) => {
      const steps = stepsOf(each);
      return lead && steps ? locatorOf([...lead, ...steps], 'page', each.attribute) : [];
    });
  }

  #nodesAt(path: string | null): PageNode[] {
    return path ? find(this.#page, path).map(({ node }) => node) : [];
  }

  #targetsOf(field: Field | undefined): Target[] {
    const items = field && isDelivered(field) ? (field.items ?? [field]) : [];
    return items.flatMap(({ path, attribute }) => this.#nodesAt(path).map((node) => ({ node, attribute })));
  }
}
