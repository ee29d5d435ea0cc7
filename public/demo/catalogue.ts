export type Shape = 'lantern' | 'kettle' | 'flask' | 'mug' | 'pack';

const ROWS: [
  name: string,
  Shape,
  colour: string,
  price: number,
  rating: number | null,
  grams: number,
  material: string,
][] = [
  ['Harbour Storm Lantern', 'lantern', '#c8553d', 48, 4.7, 640, 'Enamelled steel'],
  ['Driftwood Camp Kettle', 'kettle', '#2a7f87', 36.5, 4.5, 410, 'Anodised aluminium'],
  ['North Shore Flask', 'flask', '#3d5a80', 29, null, 350, 'Stainless steel'],
  ['Rockpool Enamel Mug', 'mug', '#d99a2b', 12.5, 4.8, 160, 'Enamelled steel'],
  ['Headland Day Pack', 'pack', '#5b7553', 84, 4.4, 780, 'Waxed canvas'],
  ['Low Tide Mini Lantern', 'lantern', '#34495e', 27, 4.1, 290, 'Brass and glass'],
  ['Estuary Whistling Kettle', 'kettle', '#b5485d', 54, 4.6, 720, 'Stainless steel'],
  ['Sandbar Soup Flask', 'flask', '#c9803a', 24.5, 4.2, 310, 'Stainless steel'],
  ['Kelp Forest Mug', 'mug', '#3f7d5c', 14, 4.9, 180, 'Stoneware'],
  ['Coast Path Rucksack', 'pack', '#a44a3f', 119, 4.3, 1150, 'Recycled nylon'],
  ['Beacon Signal Lantern', 'lantern', '#b98a1e', 62, null, 830, 'Brass and glass'],
  ['Cove Pocket Kettle', 'kettle', '#5c6b8a', 41, 3.9, 190, 'Titanium'],
  ['Breakwater Litre Flask', 'flask', '#2f6f62', 38, 4.6, 520, 'Stainless steel'],
  ['Dune Folding Pack', 'pack', '#7a5c99', 33, 4, 240, 'Ripstop nylon'],
];

const BLURBS: Record<Shape, string> = {
  lantern: 'Burns steadily through a gale, and lights a tent or a table for a whole evening on one filling.',
  kettle: 'Boils fast on a stove or an open fire, with a handle that folds flat and stays cool.',
  flask: 'Keeps tea hot from the first ferry to the last, and does not leak in a bag.',
  mug: 'Holds a generous cup, stacks with its fellows and shrugs off a fall on the rocks.',
  pack: 'Carries lunch, a coat and whatever the tide leaves, and keeps the spray off all of it.',
};

export const PRODUCTS = ROWS.map(([name, shape, colour, price, rating, grams, material], at) => {
  const slug = name.toLowerCase().replaceAll(' ', '-');
  return {
    name,
    shape,
    colour,
    material,
    path: `/products/${slug}`,
    picture: `/pictures/${slug}.svg`,
    price: `$${price.toFixed(2)}`,
    rating: rating === null ? null : `${rating.toFixed(1)} out of 5`,
    weight: `${grams} g`,
    code: `TP-${1040 + at * 37}`,
    stock: at % 5 === 3 ? 'Only a few left' : 'In stock',
    blurb: BLURBS[shape],
  };
});

export type Product = (typeof PRODUCTS)[number];

interface Listing {
  products: Product[];
  page: number;
  pages: number;
}

/** One look of the shop. Each function gives a page's body. */
export interface Design {
  name: string;
  product(product: Product, related: Product[]): string;
  list(listing: Listing): string;
}
