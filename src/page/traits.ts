import { OFFSCREEN_CLASS } from '../text/lexicon/class-names.ts';
import type { Attribute } from './page.ts';

/** What markup and styles say of a node and all within it. */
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
  /** Kept off the screen, for screen readers. */
  offscreen: 4096,
  /** Kept from screen readers. */
  decorative: 8192,
  /** As a footnote's mark or a price's cents are. */
  raised: 16384,
} as const;

const TAGS: [number, string][] = [
  [Trait.heading | Trait.mainHeading, 'h1'],
  [Trait.heading, 'h2 h3 h4 h5 h6'],
  [Trait.bold, 'b strong th'],
  [Trait.link, 'a'],
  [Trait.margin, 'nav footer aside'],
  [Trait.struck, 'del s strike'],
  [Trait.raised, 'sup'],
  [Trait.listItem, 'li'],
  [Trait.control, 'button select input textarea'],
  [Trait.head, 'head'],
  [Trait.main, 'main article'],
];
const BY_TAG = new Map(TAGS.flatMap(([trait, tags]) => tags.split(' ').map((tag) => [tag, trait] as const)));

export const tagTraits = (tag: string): number => BY_TAG.get(tag) ?? 0;
export const classTraits = (value: string): number => (OFFSCREEN_CLASS.test(value) ? Trait.offscreen : 0);

/** What an element's other attributes say, apart from its styles. */
export function attributeTraits(attributes: readonly Attribute[]): number {
  let traits = 0;
  for (const { name, value } of attributes) {
    if (name === 'aria-hidden' && value === 'true') traits |= Trait.decorative;
    else if (name === 'role' && /^(navigation|contentinfo|complementary)$/.test(value)) traits |= Trait.margin;
    else if (name === 'style' && /font-weight:\s*(bold|[6-9]00)/i.test(value)) traits |= Trait.bold;
  }
  return traits;
}
