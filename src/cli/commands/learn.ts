import { basename, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../common/errors.ts';
import { learn } from '../../learn/learn.ts';
import type { Page } from '../../page/page.ts';
import type { Label } from '../../wrapper/index.ts';
import { isJsonPath, NEXT_SLOT, type Wrapper, writeWrapper } from '../../wrapper/index.ts';
import { about, checkDistinct, loadWrapper, STANDARD_INPUT, saveWrapper } from '../files.ts';
import { type AdoptionOptions, adopt } from '../learning/adopt.ts';
import { type ExampleOptions, labelExamples } from '../learning/examples.ts';
import { addPair, type Pair } from '../learning/pairs.ts';
import { preview } from '../learning/preview.ts';
import { withDetail, withSettings } from '../learning/settings.ts';
import { splitName } from '../learning/slot-names.ts';
import type { SuggestionOptions } from '../learning/suggestions.ts';
import { chosenSuggestion } from '../learning/suggestions.ts';
import { withLocale } from '../locale.ts';
import { addPageOptions, encodingName, type PageOptions } from '../options.ts';
import { writeOut } from '../output.ts';
import { nameOf } from '../reading/inputs.ts';
import { Pages } from '../reading/pages.ts';
import { say } from '../terminal.ts';

interface Options extends PageOptions, ExampleOptions, AdoptionOptions, SuggestionOptions {
  example?: Pair[];
  next?: string;
  parameter?: string;
  more?: string;
  scroll?: boolean;
  name?: string;
  addTo?: string;
  detailOf?: string;
  link?: string;
  pageEncoding?: string;
  output?: string;
}

function defaultName(input: string, { url }: Page): string {
  if (url) return new URL(url).hostname;
  return input === STANDARD_INPUT ? 'wrapper' : basename(input, extname(input));
}

/** A JSONPath names a value as an example does. One with `[*]` makes a list, unless its slot has many values. */
function withPathsAsExamples(options: Options): Options {
  const { selector = [], example = [], record = '', many = [] } = options;
  const paths = selector.flatMap(([slot, path]): Pair[] =>
    isJsonPath(path) ? [[slot, path.replace(/^@/, () => record)]] : [],
  );
  if (!paths.length) return options;
  const list = options.list || paths.some(([slot, path]) => /\[\*\]|\.\*/.test(path) && !many.includes(slot));
  return {
    ...options,
    list,
    example: [...example, ...paths],
    selector: selector.filter(([, path]) => !isJsonPath(path)),
  };
}

async function build(input: string, page: Page, existing: Wrapper | undefined, options: Options): Promise<Wrapper> {
  const { example = [], more, next = more } = options;
  const fallback = existing?.name ?? defaultName(input, page);
  const adoption = await adopt(page, fallback, existing, options);
  say(...(adoption?.notes ?? []));
  let wrapper = adoption?.wrapper ?? existing;
  const name = options.name ?? wrapper?.name ?? fallback;
  if (example.length) {
    const child = [...(options.child ?? []), ...(wrapper?.children?.map((each) => each.name) ?? [])];
    const isHeaded = options.heading?.some((slot) => !splitName(slot, child).child);
    const list = options.list || isHeaded || Boolean(wrapper?.list);
    const labels = await labelExamples(page, example, { ...options, list, child });
    const repeats = list || labels.some((label) => label.record && !label.child);
    wrapper = learn(page, { name, labels, repeats }, wrapper);
  }
  if (!wrapper) throw new InputError('Say what to learn, with --suggest, --example, --selector, --from or --from-csv.');
  if (next) {
    const labels = await labelExamples(page, [[NEXT_SLOT, next]], { pick: options.pick });
    const [label] = labels as [Label];
    wrapper = learn(
      page,
      { name, labels: [{ ...label, parameter: options.parameter }], repeats: Boolean(wrapper.list) },
      wrapper,
    );
  }
  if (more) wrapper = { ...wrapper, paging: { ...wrapper.paging, kind: 'more' } } as Wrapper;
  if (options.scroll) wrapper = { ...wrapper, paging: { kind: 'scroll' } };
  return withLocale(withSettings({ ...wrapper, name }, options), options.locale);
}

async function learnFrom(input: string, options: Options): Promise<void> {
  const { addTo, detailOf, output } = options;
  await checkDistinct(output, [input, options.from, options.fromCsv]);
  const parent = detailOf ? await loadWrapper(detailOf) : undefined;
  const existing = addTo ? await loadWrapper(addTo) : parent?.detail?.wrapper;
  const encoding = options.pageEncoding ?? (options.fromCsv ? undefined : options.encoding);
  const page = await about(nameOf(input), () => new Pages({ ...options, encoding }).open(input));
  const { spec, others = [] } = options.suggest ? chosenSuggestion(page, options) : {};
  const start = spec ? learn(page, { ...spec, name: existing?.name ?? defaultName(input, page) }, existing) : existing;
  const learnt = await build(input, page, start, withPathsAsExamples(options));
  const wrapper = parent ? withDetail(parent, learnt, options.link) : learnt;
  const lines = preview(learnt, page);
  await (output ? saveWrapper(output, wrapper) : writeOut(writeWrapper(wrapper)));
  say(...lines, ...others, ...(output ? [`Saved to ${output}.`] : []));
}

export function define(command: Command): void {
  command
    .description('Make a wrapper from one page. It is printed, or written to --output.')
    .argument('<input>', 'HTML, XML, JSON or mail: a file, an http(s) URL, or - for standard input')
    .option('-o, --output <file>', 'write the wrapper here')
    .option('--name <name>', 'the wrapper’s name (default: the site’s or the file’s)')
    .optionsGroup('With no examples:')
    .addOption(
      new Option('--suggest', 'take the page’s main list, or the item that it is about').conflicts(['from', 'fromCsv']),
    )
    .addOption(new Option('--choose <number>', 'take another of the suggestions').implies({ suggest: true }))
    .addOption(new Option('--without <slot...>', 'leave these suggested slots out').implies({ suggest: true }))
    .addOption(
      new Option('--rename <slot=name...>', 'give a suggested slot another name')
        .argParser(addPair)
        .implies({ suggest: true }),
    )
    .optionsGroup('What to learn from:')
    .option(
      '-e, --example <slot=value...>',
      'a value as the page or its JSON has it; a slot’s second value starts a list’s second record',
      addPair,
    )
    .option(
      '-s, --selector <slot=selector...>',
      'an XPath, CSS selector or JSONPath that works; with --from-csv, a dead one as a hint',
      addPair,
    )
    .option('--record <selector>', 'what selects each record, when the selectors start from there')
    .addOption(
      new Option('--from <file>', 'a Web Scraper sitemap or a crawl4ai schema that works on the page').conflicts([
        'selector',
        'record',
        'fromCsv',
      ]),
    )
    .addOption(
      new Option(
        '--from-csv <file>',
        'CSV or XLSX rows that a broken scraper wrote; the header names the slots',
      ).conflicts(['addTo', 'record']),
    )
    .option(
      '--page-encoding <name>',
      'the page’s encoding, since with --from-csv --encoding is the CSV’s',
      encodingName,
    )
    .option('--next <text>', 'the text or address of the link to the next page; in JSON, its value or its JSONPath')
    .option('--parameter <name>', 'the query parameter that takes the cursor that --next names (default: by its key)')
    .addOption(new Option('--more <text>', 'the text of the button that loads more records').conflicts('next'))
    .addOption(new Option('--scroll', 'scrolling loads more records').conflicts(['next', 'more']))
    .optionsGroup('Slots:')
    .option('--list', 'the page is a list, though the examples are from one record')
    .option('--pick <slot=number...>', 'which place is meant, when an example stands in several', addPair)
    .option('--many <slot...>', 'these slots have many values, as tags do')
    .option('--once <slot...>', 'these slots of a list stand once on the page, as its heading does')
    .addOption(
      new Option(
        '--heading <slot...>',
        'these slots of a list stand over groups of its records, as a date does',
      ).conflicts(['selector', 'from', 'fromCsv']),
    )
    .option('--child <list...>', 'lists within each record, whose slots are then named as in reviews.author')
    .option('--non-value <slot=text...>', 'a text that stands for no value, such as "Price on request"', addPair)
    .option('--optional <slot...>', 'the absence of these slots is no drift')
    .option(
      '--as <slot=type...>',
      'read a slot as a number, currency, date or url, or as paragraphs, markdown or html',
      addPair,
    )
    .optionsGroup('Building on a wrapper:')
    .option('--add-to <wrapper>', 'widen this wrapper’s slots, and add the new ones')
    .addOption(
      new Option(
        '--detail-of <wrapper>',
        'the input is a detail page of this list, and its slots become more columns',
      ).conflicts(['next', 'more', 'scroll']),
    )
    .option('--link <slot>', 'the list’s slot that leads to the detail page, if it has several links')
    .addHelpText(
      'after',
      `
Examples:
  limpet learn https://shop.example/mugs --suggest -o shop.json
  limpet learn mug.html --example title="Blue Mug" price="€12.50" --as price=number
  limpet learn list.html --example name=Mug link=/mug name=Jug link=/jug --next Next -o shop.json
  limpet learn mug.html --child reviews --example title=Mug reviews.author=Ann reviews.author=Bo
  limpet learn mug.html --example weight="300 g" --detail-of shop.json -o shop.json
  limpet learn list.html --selector name="li h2" link="//li//a/@href"
  limpet learn list.html --from-csv friday.csv`,
    )
    .action(learnFrom);
  addPageOptions(command);
}
