import type { Label } from '../../src/wrapper/index.ts';
import type { Answer, Site } from '../corpus.ts';

// The corpus has few shops, prices, links or small pages. These seeded product pages stand in for them in the fit.

type Item = Record<string, string>;
type Random = () => number;

function seeded(seed: number): Random {
  let state = seed * 7919 + 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const pick = <Choice>(random: Random, choices: Choice[]): Choice =>
  choices[Math.floor(random() * choices.length)] as Choice;
const shuffled = <Each>(random: Random, all: Each[]): Each[] =>
  all
    .map((each) => ({ each, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ each }) => each);
const WORDS =
  'oak linen copper garden travel winter narrow folding quiet kettle shelf jacket lantern basket mirror with for and the a made keeps fits warm light every room long years'.split(
    ' ',
  );
const CAPTIONS: Record<string, string[]> = {
  weight: ['Weight', 'Weight', 'Net weight'],
  width: ['Width'],
  height: ['Height'],
  colour: ['Colour', 'Color'],
  material: ['Material', 'Materials'],
  code: ['Code', 'Code', 'Item code'],
  released: ['Released', 'Release date'],
};
const NAMES: Record<string, string[]> = {
  title: ['title', 'name', 'heading'],
  price: ['price', 'price', 'amount', 'cost'],
  brand: ['brand', 'maker', 'vendor'],
  summary: ['summary', 'description', 'copy'],
  stock: ['stock', 'availability'],
  image: ['image', 'photo', 'hero'],
  link: ['link', 'manual', 'download'],
};

function productOf(random: Random, currency: string): Item {
  const number = (most: number): number => Math.ceil(most ** random());
  const words = (most: number): string =>
    Array.from({ length: 1 + number(most) }, () => pick(random, WORDS))
      .join(' ')
      .replace(/^./, (first) => first.toUpperCase());
  const code = `${pick(random, ['AB', 'K', 'TRX'])}-${100 + number(90000)}`;
  return {
    title: `${words(5)} ${pick(random, ['set', 'No. 4', 'XL', 'kit'])}`,
    price: currency + (number(3000) + pick(random, [0, 0.5, 0.99])).toLocaleString('en'),
    brand: pick(random, ['Arden', 'Holt & Sons', 'Nordic Works', 'Pell', 'Studio 54 North', 'Vantage Home', 'Orla']),
    summary: `${words(30)}, ${words(12).toLowerCase()}.`,
    stock: pick(random, ['In stock', 'Sold out', `Only ${number(9)} left`, 'Ships in two weeks']),
    image: `/${pick(random, ['img', 'media/p'])}/${number(1e6)}.jpg`,
    link: `/${pick(random, ['docs', 'files'])}/${code}.pdf`,
    weight: pick(random, [`${number(40)} kg`, `${100 + number(800)} g`]),
    width: `${number(99)} cm`,
    height: `${100 + number(99)} cm`,
    colour: pick(random, ['Red', 'Slate blue', 'Off-white', 'Dark green', 'Sand']),
    material: pick(random, ['Steel', 'Solid pine', 'Recycled glass', 'Cotton']),
    code,
    released: `${number(28)} ${pick(random, ['March', 'July', 'October'])} 20${10 + number(15)}`,
  };
}

/** A random design. It renders any item, and marks each value with `data-slot`, which the engine does not read. */
function designOf(seed: number, currency: string, renamed?: string): (item: Item) => string {
  return (item) => {
    const random = seeded(seed);
    const style = pick(random, ['plain', 'plain', 'prefixed', 'prefixed', 'hashed', 'none']);
    const prefix = pick(random, ['product', 'pdp', 'item', 'detail']);
    const named = (names: string[]): string => {
      const [name, hashed] = [pick(random, names), `css-${Math.floor(random() * 1e6).toString(36)}`];
      return style === 'none'
        ? ''
        : ` class="${style === 'hashed' ? hashed : style === 'prefixed' ? `${prefix}-${name}` : name}"`;
    };
    const element = (slot: string, tags: string[]): string => {
      const [tag, name, wrapper] = [
        pick(random, tags),
        named(NAMES[slot] as string[]),
        random() < 0.3 ? named(['box', 'row']) : undefined,
      ];
      const own = `${slot === renamed ? ' class="fresh"' : name} data-slot="${slot}"`;
      const markup =
        slot === 'link'
          ? `<a${own} href="${item[slot]}">Manual</a>`
          : tag === 'img'
            ? `<img${own} src="${item[slot]}" alt="${item.title}">`
            : `<${tag}${own}>${item[slot]}</${tag}>`;
      return item[slot] ? (wrapper === undefined ? markup : `<div${wrapper}>${markup}</div>`) : '';
    };
    const [list, row] = pick(random, [
      ['dl', '<dt>#</dt><dd@>$</dd>'],
      ['table', '<tr><th>#</th><td@>$</td></tr>'],
      ['table', '<tr><td>#</td><td@>$</td></tr>'],
      ['ul', '<li><b>#</b> <span@>$</span></li>'],
      ['div', '<div><span>#:</span> <span@>$</span></div>'],
      ['div', '<div><div>#</div><div@>$</div></div>'],
    ]) as [string, string];
    const facts = shuffled(random, Object.entries(CAPTIONS)).map(([slot, captions]) => {
      const caption = pick(random, captions);
      // `other` is a fact that takes the place of one that is gone.
      const [shown, value] = item[slot] ? [caption, item[slot]] : ['Packed', item[`other ${slot}`]];
      return value ? row.replace('#', shown).replace('@', ` data-slot="${slot}"`).replace('$', value) : '';
    });
    const buying = [
      element('price', ['span', 'div', 'p', 'strong']),
      element('brand', ['a', 'span', 'p']),
      element('stock', ['p', 'span']),
      element('image', ['img']),
      element('link', ['a']),
    ];
    const blocks = [
      ...shuffled(random, buying),
      ...shuffled(random, [
        element('summary', ['p', 'div']),
        `<${list}${named(['specs', 'facts'])}>${facts.join('')}</${list}>`,
      ]),
    ];
    const main = `<div${named(['main', 'view'])}>${element('title', ['h1', 'h1', 'h1', 'h2'])}${item.banner ?? ''}${blocks.join('\n')}</div>`;
    const [card, tag, isBare] = [named(['card', 'tile']), named(NAMES.price as string[]), random() < 0.3];
    const others = [1, 2, 3].map((at) => productOf(seeded(at + (item.title?.length ?? 0)), currency));
    const related = others.map(
      (other) =>
        `<div${card}><img src="${other.image}"><a href="/p/${other.code}">${other.title}</a> <span${tag}>${other.price}</span></div>`,
    );
    const menu = ['Home', 'New in', 'Offers', 'Help'].map((name) => `<a href="/${name.length}">${name}</a>`).join(' ');
    const page = `<nav>${menu}</nav><p>Free delivery over ${currency}50</p>${main}<section><h3>More like this</h3>${related.join('')}</section><footer>${menu}</footer>`;
    return isBare ? main : `<title>${item.title} | Shop</title>${page}`;
  };
}

export function* generatedSites(count: number): Generator<Site> {
  for (let seed = 1; seed <= count; seed++) {
    const random = seeded(seed + 5000);
    const currency = pick(random, ['€', '$', '£']);
    const [item, other] = [productOf(random, currency), productOf(random, currency)];
    const slots = shuffled(random, Object.keys(item).concat('price', 'price', 'title')).slice(
      0,
      pick(random, [1, 2, 4, 6]),
    );
    const names = new Map(slots.map((slot, at) => [slot, random() < 0.8 ? slot : `s${at}`]));
    const labels = [...names].map(
      ([slot, name]): Label => ({
        slot: name,
        xpath: `//*[@data-slot='${slot}']`,
        attribute: { image: 'src', link: 'href' }[slot],
      }),
    );
    const [slot] = slots as [string];
    const without = (from: Item): Item => ({
      ...from,
      [slot]: '',
      ...(random() < 0.4 && { [`other ${slot}`]: other[slot] as string }),
    });
    const [old, redesign] = [designOf(seed, currency), designOf(seed + 1000, currency)];
    const either = (): Item => pick(random, [item, other]);
    const repriced = {
      ...item,
      price: (item.price as string).replace(/\d+(?=\D*(\.\d+)?$)/, (end) =>
        `${Math.ceil(+end * (0.7 + random() / 2))}`.padStart(end.length, '0'),
      ),
    };
    const variants: [(item: Item) => string, Item][] = [
      [old, other],
      [
        old,
        {
          ...item,
          ...(slot !== 'title' && { [slot]: other[slot] as string }),
          ...(random() < 0.8 && { price: repriced.price }),
        },
      ],
      [old, { ...either(), banner: '<p>Order today, and get it tomorrow</p>' }],
      [old, without(either())],
      [designOf(seed, currency, slot), pick(random, [repriced, other])],
      [redesign, pick(random, [item, repriced])],
      [redesign, other],
      [redesign, without(either())],
    ];
    const answers = (shown: Item): Record<string, Answer> =>
      Object.fromEntries([...names].map(([key, name]) => [name, shown[key] ? { values: [shown[key]] } : null]));
    const tests = variants.map(([design, shown], at) => ({
      file: `${at}`,
      type: 'html' as const,
      source: design(shown),
      records: [answers(shown)],
    }));
    yield {
      set: 'generated, shops',
      name: `shop${seed}`,
      repeats: false,
      labels,
      train: { file: '', type: 'html', source: old(item) },
      tests,
    };
  }
}
