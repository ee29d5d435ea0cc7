import { InputError } from '../../../common/errors.ts';
import type { List } from '../../../wrapper/index.ts';
import {
  allSlots,
  childWrapper,
  readsJson,
  type Slot,
  sourceOf,
  startsFrom,
  type Wrapper,
} from '../../../wrapper/index.ts';
import { firstMatching, union } from '../../selectors/xpath.ts';
import { columnNames } from '../../tables/columns.ts';
import { isXml } from '../document.ts';
import type { ExportTarget, Job } from '../job.ts';
import { slotLayouts } from '../layouts.ts';
import { EXCLUDED_NOTE, noteBlocks, noteScripted, noteSlots } from '../notes.ts';
import { fieldOf, xpathOf } from './fields.ts';
import { itemsOf, jsonPaging } from './json.ts';
import { bodyOf, link } from './link.ts';
import { Code, printAttributes } from './python.ts';
import { doubtsAbout, recordsOf, subheadingsOf } from './records.ts';

const HEAD = `"""Exported by Limpet. What is in doubt is withheld and logged, and the crawl then finishes as "drift"."""\n\n`;
const SETTINGS = { ROBOTSTXT_OBEY: true, DOWNLOAD_DELAY: 1, DOWNLOADER_MIDDLEWARES: new Code('{SameSite: 50}') };
const ASKS_FOR_JSON = { DEFAULT_REQUEST_HEADERS: { Accept: 'application/json' } };
const READER = 'PageReader';

const mainOf = (spider: string): string =>
  `if __name__ == "__main__":  # python3 THIS_FILE [URL...] > rows.jsonl\n${bodyOf('main').replace('(spider)', `(${spider})`)}`;

const classNameOf = ({ slug }: Job): string =>
  `${slug.replace(/(?:^|_)(.?)/g, (_, first) => first.toUpperCase())}Spider`;

const slotsIn = (wrapper: Wrapper): Slot[] => [
  ...allSlots(wrapper),
  ...(wrapper.children?.flatMap(({ slots }) => slots) ?? []),
  ...(wrapper.detail ? slotsIn(wrapper.detail.wrapper) : []),
];

/** The fields of a wrapper's slots and child lists, under these names. */
function fieldsOf(job: Job, wrapper: Wrapper, names: string[]): Map<string, Code> {
  const children = (wrapper.children ?? []).map(({ name, slots }) => {
    const child = childWrapper(wrapper, name);
    const isJson = child.list && sourceOf(child.list) === 'json';
    if (isJson && wrapper.list && sourceOf(wrapper.list) !== 'json')
      throw new InputError(
        `The spider cannot read “${name}”, a list in JSON within a list on the page. Export it to Playwright.`,
      );
    if (child.list?.excluded?.length) job.notes.add(EXCLUDED_NOTE);
    const fields = fieldsOf(
      job,
      child,
      slots.map(({ name }) => name),
    );
    return new Code('child_list', [isJson ? itemsOf(child.list as List, slots) : recordsOf(job, child), fields]);
  });
  const fields = [...wrapper.slots.map((slot) => fieldOf(job, wrapper, slot)), ...children];
  return new Map(fields.flatMap((field, at) => (field ? [[names[at] as string, field]] : [])));
}

function treeOf(wrapper: Wrapper): string {
  const locators = [...slotsIn(wrapper), wrapper.list ?? []].flat().flatMap(({ locators }) => locators);
  return isXml(wrapper)
    ? 'xml_tree'
    : locators.some(({ xpath }) => /name\(\)/.test(xpath))
      ? 'html_tree_with_svg'
      : 'html_tree';
}

/** What `PageReader` needs to know. */
function pageOf(job: Job, wrapper: Wrapper, names: string[], columns: readonly string[]): object {
  const fields = fieldsOf(job, wrapper, names);
  const attributes = (tree: Code, records: Code | string, doubts = {}) => ({
    tree: new Code('staticmethod', [tree]),
    records,
    fields,
    doubts,
    columns,
  });
  const markup = new Code(treeOf(wrapper));
  const tree = wrapper.takesJson
    ? new Code('json_tree')
    : readsJson(wrapper)
      ? new Code('with_json', [markup])
      : markup;
  if (!wrapper.list) return attributes(tree, '/*');
  if (sourceOf(wrapper.list) === 'json') {
    if (wrapper.list.excluded?.length) job.notes.add(EXCLUDED_NOTE);
    return attributes(tree, itemsOf(wrapper.list, wrapper.slots));
  }
  const records = recordsOf(job, wrapper);
  const { excluded, locators } = wrapper.list;
  // A hash is of a record's whole text, and the spider takes that of its first node.
  if (excluded?.length && locators.some(({ run }) => run)) job.notes.add(EXCLUDED_NOTE);
  const subheadings = subheadingsOf(wrapper);
  const marked = subheadings?.length ? new Code('headed', [tree, subheadings]) : tree;
  const own = excluded?.length ? new Code('excluding', [marked, records, excluded]) : marked;
  return attributes(own, records, doubtsAbout(wrapper));
}

/** The class that goes from page to page, with what it needs to know. */
function pagingOf(job: Job): [base: string, attributes: object] | undefined {
  const { paging } = job.wrapper;
  if (!paging) return undefined;
  if (paging.kind !== 'scroll' && sourceOf(paging.slot) === 'json') return ['JsonPages', jsonPaging(paging.slot)];
  const layouts = paging.kind === 'scroll' ? [] : slotLayouts(job, paging.slot, (locator) => [xpathOf(locator)]);
  const control = union(firstMatching(layouts));
  if (paging.kind === 'next' && control) {
    const shared = job.wrapper.slots.flatMap(({ name, scope }) => (scope ? name : []));
    job.notes.add('Next is followed only where it is a link, since Scrapy cannot press a button.');
    return ['LinkedPages', { next_page: control, shared: shared.length ? shared : undefined }];
  }
  job.notes.add('Scrapy cannot scroll or press a button, so the spider reads the first records and then fails.');
  return ['FirstPage', { more: control || '/*' }];
}

function classesOf(job: Job): string[] {
  const { wrapper } = job;
  const { detail } = wrapper;
  const { own, ownLists, provenance, ...columns } = columnNames(wrapper);
  const page = pageOf(job, wrapper, [...own, ...ownLists.map(({ name }) => name)], provenance);
  const [paged, paging] = pagingOf(job) ?? [];
  const attributes = printAttributes({
    name: job.slug,
    start_urls: startsFrom(wrapper, job.url),
    custom_settings: { ...SETTINGS, ...(wrapper.takesJson && ASKS_FOR_JSON) },
    ...page,
    ...paging,
    ...(detail && {
      detail_link: detail.slot,
      detail_example: detail.wrapper.url ?? job.url,
      detail_page: new Code('DetailPage'),
    }),
  });
  const head = (bases: string): string => `class ${classNameOf(job)}(${bases}):\n${attributes}`;
  // A spider of one page is one ordinary class.
  if (!detail) return [paged ? head(paged) : `${head('scrapy.Spider')}\n\n${bodyOf(READER)}`];
  const names = [...columns.detail, ...columns.detailLists.map(({ name }) => name)];
  return [
    `class DetailPage(${READER}):\n${printAttributes(pageOf(job, detail.wrapper, names, provenance))}`,
    head(paged ? `Details, ${paged}` : 'Details'),
  ];
}

export const scrapy: ExportTarget = {
  title: 'Scrapy spider',
  suffix: '_spider.py',
  mediaType: 'text/x-python',
  readsJson: true,
  write(job) {
    const { wrapper } = job;
    const statements = [...classesOf(job), mainOf(classNameOf(job))];
    const slots = slotsIn(wrapper);
    noteScripted(job, slots);
    noteBlocks(job, slots);
    noteSlots(
      job,
      slots.filter(({ examples }) => examples.some(({ unread }) => unread?.length)),
      'The spider reads no style sheets, so text that one hides or strikes out will be part of',
    );
    if (!wrapper.takesJson || wrapper.detail)
      job.notes.add('The spider needs html5lib beside Scrapy, to parse broken markup as a browser does.');
    job.notes.add(
      'The spider fails where Limpet would weigh the evidence, and repairs nothing. Export it again after a repair.',
    );
    return `${HEAD}${link(statements)}\n`;
  },
};
