import type { CssMatcher } from '../../import/select.ts';
import { accept } from '../../learn/decide.ts';
import { extract } from '../../match/extract.ts';
import type { Page, PageNode, Target } from '../../page/page.ts';
import { find } from '../../page/path.ts';
import type { Row } from '../../page/rows.ts';
import {
  type Choice,
  type Extraction,
  type Field,
  isDelivered,
  isJsonPath,
  type Wrapper,
} from '../../wrapper/index.ts';
import { deliveredRecords } from '../tables/reading.ts';

/** The new page as a wrapper reads it. The user's selectors are judged, and corrected, against that. */
export class Scene {
  readonly page: Page;
  readonly css: CssMatcher | undefined;
  readonly extraction: Extraction;
  readonly records: Extraction['records'];
  readonly rows: Row[];
  /** For each record, a node that any selector for the record must lead to. */
  readonly anchors: PageNode[];
  readonly #wrapper: Wrapper;
  #repaired?: Wrapper;

  constructor(page: Page, wrapper: Wrapper, css: CssMatcher | undefined) {
    [this.page, this.#wrapper, this.css] = [page, wrapper, css];
    this.extraction = extract(wrapper, page);
    this.records = deliveredRecords(this.extraction);
    const paths = this.extraction.list?.paths.slice(0, this.records.length) ?? [];
    this.rows = paths.map((own) => own.flatMap((path) => this.nodesAt(path)) as Row).filter(({ length }) => length);
    const own = wrapper.slots.filter(({ scope }) => !scope);
    this.anchors = this.records.map(
      (record, at) =>
        own.flatMap(({ name }) => this.targetsOf(record[name]))[0]?.node ?? this.rows[at]?.[0] ?? page.root,
    );
  }

  /** The wrapper with every clear repair. */
  get repaired(): Wrapper {
    this.#repaired ??= accept(this.#wrapper, this.page);
    return this.#repaired;
  }

  /** The page as it is read once the user has accepted a candidate. */
  after(choice: Choice): Scene {
    return new Scene(this.page, accept(this.#wrapper, this.page, [choice]), this.css);
  }

  has(slot: string): boolean {
    return this.#wrapper.slots.some(({ name }) => name === slot);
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

  /** None for a place in the page's JSON, which no selector reaches. */
  nodesAt(path: string | null): PageNode[] {
    return path && !isJsonPath(path) ? find(this.page, path).map(({ node }) => node) : [];
  }

  targetsOf(field: Field | undefined): Target[] {
    const items = field && isDelivered(field) ? (field.items ?? [field]) : [];
    return items.flatMap(({ path, attribute }) => this.nodesAt(path).map((node) => ({ node, attribute })));
  }
}
