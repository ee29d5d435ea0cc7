import * as v from 'valibot';
import type { SelectorSlot } from './adopt.ts';
import type { Imported } from './scraper.ts';
import { wholeMatch } from './whole-match.ts';

interface Field {
  name: string;
  type?: string | string[];
  selector?: string;
  attribute?: string;
  pattern?: string;
  group?: number;
  transform?: string;
  source?: string;
  fields?: Field[];
}

const Text = v.optional(v.string());
const MOST_LEVELS = 10;

function fieldSchema(levels: number): v.GenericSchema<Field> {
  if (!levels) return v.never(`Its fields are nested deeper than the limit of ${MOST_LEVELS} levels`);
  return v.object({
    name: v.string(),
    type: v.optional(v.union([v.string(), v.array(v.string())])),
    selector: Text,
    attribute: Text,
    pattern: Text,
    group: v.optional(v.number()),
    transform: Text,
    source: Text,
    fields: v.optional(v.array(fieldSchema(levels - 1))),
  });
}

const FieldSchema = fieldSchema(MOST_LEVELS);

export const Crawl4aiSchema = v.object({
  name: v.optional(v.string(), 'crawl4ai'),
  baseSelector: v.string(),
  baseFields: v.optional(v.array(FieldSchema), []),
  fields: v.array(FieldSchema),
});

const READABLE = ['text', 'attribute', 'regex'];

/** crawl4ai reads every XPath from the record. */
const stepsOf = ({ source, selector }: Field): string[] =>
  [source, selector?.replace(/^\//, './')].filter((step) => step !== undefined);

function patternOf({ pattern = '', group }: Field): string {
  const own = pattern.replace(/\(\?P</g, '(?<').replace(/\(\?P=(\w+)\)/g, '\\k<$1>');
  return group === 0 ? wholeMatch(own) : own;
}

function slotsOf(field: Field, name: string, above: string[], notes: string[]): SelectorSlot[] {
  const types = [field.type ?? 'text'].flat();
  const selector = [...above, ...stepsOf(field)];
  const { fields = [], transform = 'strip', group = 1 } = field;
  const [only] = fields;
  if (field.type === 'nested')
    return fields.flatMap((inner) => slotsOf(inner, `${name}.${inner.name}`, selector, notes));
  if (/list$/.test(String(field.type)) && only) {
    // A list's items become one many-valued slot for each of their fields.
    const items = selector.at(-1) ?? '';
    return fields.flatMap((inner) => {
      const joined = [items, ...stepsOf(inner)].join(items.includes('/') ? '/' : ' ');
      const own = { ...inner, selector: joined, source: undefined };
      const slots = slotsOf(own, fields.length > 1 ? `${name}.${inner.name}` : name, selector.slice(0, -1), notes);
      return slots.map((slot) => ({ ...slot, many: true }));
    });
  }
  const foreign = types.find((type) => !READABLE.includes(type));
  if (foreign || group > 1) {
    notes.push(
      `“${name}” is left out: Limpet ${foreign ? `has no type “${foreign}”` : 'keeps only a pattern’s first group'}.`,
    );
    return [];
  }
  if (transform !== 'strip') notes.push(`“${name}” loses its transform “${transform}”.`);
  const attribute = types.includes('attribute') ? field.attribute : undefined;
  return [{ name, selector, attribute, many: false, ...(types.includes('regex') && { pattern: patternOf(field) }) }];
}

/** A schema for crawl4ai's CSS or XPath strategy. */
export function readCrawl4ai({
  name,
  baseSelector,
  baseFields,
  fields,
}: v.InferOutput<typeof Crawl4aiSchema>): Imported {
  const notes: string[] = [];
  const slots = [...baseFields, ...fields].flatMap((field) => slotsOf(field, field.name, [], notes));
  return { scraper: { name, record: baseSelector, slots }, notes };
}
