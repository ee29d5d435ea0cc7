/** A value that pages declare for machines, in JSON-LD, microdata or a meta tag. */
export interface DeclaredField {
  name: string;
  /** Fits its keys, as `metadataOf` writes them, and its `itemprop`. */
  key: RegExp;
  many?: boolean;
  /** What a value in the data must look like. By default it is no address. */
  shape?: RegExp;
  /** Where the page declares none: a word besides its name by which classes know it. */
  alias?: string;
}

export const ADDRESS = /^https?:/;
const AMOUNT = /^\D*(?=.*[1-9])\d[\d\s.,]*\D*$/;

const field = (name: string, keys: string, more?: Partial<DeclaredField>): DeclaredField => ({
  name,
  key: new RegExp(`^(?:ld:|og:|product:|article:)?(?:${keys.replaceAll('.', '\\.')})$`, 'i'),
  ...more,
});

export const TITLE = field('title', 'name|headline|title');
export const PRICE = field('price', '(?:offers.|priceSpecification.|sale_|low|offers.low)?price(?::amount)?', {
  shape: AMOUNT,
});
export const SKU = field('sku', 'sku|productId|retailer_item_id');
export const DATE = field('date', 'datePublished|datePosted|published_time');
const AUTHOR = field('author', 'author|author.name');
const DESCRIPTION = field('description', 'description', { alias: 'summary' });
const RATING = field('rating', '(?:aggregateRating.)?ratingValue');
const IMAGE = field('image', 'image|image.url', { shape: ADDRESS });

/** For each kind of item, the schema.org and Open Graph types that declare it, and its further values. */
export const KINDS = {
  recipe: {
    type: /^recipe$/i,
    fields: [
      AUTHOR,
      DESCRIPTION,
      field('servings', 'recipeYield'),
      field('total_time', 'totalTime'),
      field('ingredients', 'recipeIngredient|ingredients', { many: true }),
      field('steps', 'recipeInstructions(?:.text)?|itemListElement.text', { many: true }),
      RATING,
      IMAGE,
    ],
  },
  job: {
    type: /^jobPosting$/i,
    fields: [
      field('company', 'hiringOrganization(?:.name)?'),
      field('location', 'address.addressLocality|jobLocation'),
      field('salary', 'baseSalary(?:.value)?|value.value|value.minValue'),
      field('employment_type', 'employmentType'),
      DATE,
      DESCRIPTION,
    ],
  },
  product: {
    type: /^(?:og:)?product(?:group|\.item)?$/i,
    fields: [
      field('brand', 'brand|brand.name'),
      field('availability', '(?:offers.)?availability', { alias: 'stock' }),
      RATING,
      DESCRIPTION,
      IMAGE,
    ],
  },
  article: { type: /(?:article|posting)$/i, fields: [AUTHOR, DATE, DESCRIPTION, IMAGE] },
};

export type DeclaredKind = keyof typeof KINDS;
