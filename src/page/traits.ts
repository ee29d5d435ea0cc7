import type { Attribute } from './page.ts';

/** What markup says of a node and all within it. Style sheets are not read, so that Node and browsers agree. */
export const Trait = {
  heading: 1,
  mainHeading: 2,
  bold: 4,
  link: 8,
  hidden: 16,
  /** Navigation, footers and sidebars. */
  margin: 32,
  struck: 64,
  listItem: 128,
  control: 256,
  head: 512,
  main: 1024,
  /** Set in signatures only: some text within it is struck out. */
  holdsStruck: 2048,
} as const;

const TAGS: [number, string][] = [
  [Trait.heading | Trait.mainHeading, 'h1'],
  [Trait.heading, 'h2 h3 h4 h5 h6'],
  [Trait.bold, 'b strong th'],
  [Trait.link, 'a'],
  [Trait.margin, 'nav footer aside'],
  [Trait.struck, 'del s strike'],
  [Trait.listItem, 'li'],
  [Trait.control, 'button select input textarea'],
  [Trait.head, 'head'],
  [Trait.main, 'main article'],
];
const BY_TAG = new Map(TAGS.flatMap(([trait, tags]) => tags.split(' ').map((tag) => [tag, trait] as const)));

export function ownTraits(tag: string, attributes: readonly Attribute[]): number {
  let traits = BY_TAG.get(tag) ?? 0;
  for (const { name, value } of attributes) {
    if (name === 'hidden') traits |= Trait.hidden;
    else if (name === 'role' && /^(navigation|contentinfo|complementary)$/.test(value)) traits |= Trait.margin;
    else if (name === 'style') {
      if (/display:\s*none|visibility:\s*hidden/i.test(value)) traits |= Trait.hidden;
      if (/font-weight:\s*(bold|[6-9]00)/i.test(value)) traits |= Trait.bold;
      if (/line-through/i.test(value)) traits |= Trait.struck;
    }
  }
  return traits;
}
