import type { JsonValue } from '../../src/page/json.ts';
import { hash } from '../../src/text/hash.ts';

/** A page's JSON, with the values that a slot reads in it and, in a list, their array. */
export interface Subject {
  top: JsonValue;
  values: Set<JsonValue>;
  array?: JsonValue;
  /** The nearest thing above them that has a key. */
  keyed?: JsonValue;
}

type Rewrite = (copy: JsonValue, original: JsonValue, depth: number) => JsonValue | undefined;

function rewritten(original: JsonValue, rewrite: Rewrite, depth = 0): JsonValue | undefined {
  const children = original.children?.flatMap((child) => rewritten(child, rewrite, depth + 1) ?? []);
  return rewrite({ ...original, children }, original, depth);
}

const snake = (copy: JsonValue): JsonValue => ({
  ...copy,
  key: copy.key?.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase(),
});
const renamed = (copy: JsonValue): JsonValue =>
  copy.key === undefined ? copy : { ...copy, key: hash(copy.key).toString(36).replace(/\d/g, 'x') };
const within = (key: string, copy: JsonValue, ...more: JsonValue[]): JsonValue => ({
  type: 'object',
  key: copy.key,
  children: [{ ...copy, key }, ...more],
});
const holdsValue = ({ values, array }: Subject, value: JsonValue): boolean =>
  array ? value === array : Boolean(value.children?.some((child) => values.has(child)));

/** Each says whether the slot's values are still there afterwards. */
export const CHANGES: Record<string, [stays: boolean, change: (subject: Subject) => Rewrite]> = {
  none: [true, () => (copy) => copy],
  'snake case': [true, () => snake],
  'script renamed': [true, () => (copy, _, depth) => (depth === 1 ? renamed(copy) : copy)],
  'object added': [
    true,
    () => (copy, _, depth) => (depth ? copy : { type: 'object', children: [{ ...copy, key: 'data' }] }),
  ],
  'holder moved': [
    true,
    (subject) => (copy, old) => (holdsValue(subject, old) ? renamed(within('inner', copy)) : copy),
  ],
  'key renamed': [
    true,
    ({ values }) =>
      (copy, old) =>
        values.has(old) ? renamed(copy) : copy,
  ],
  'now an object': [
    true,
    ({ values }) =>
      (copy, old) =>
        values.has(old) ? within('value', copy, { type: 'string', key: 'as_of', text: '2026-01-01' }) : copy,
  ],
  null: [
    false,
    ({ values }) =>
      (copy, old) =>
        values.has(old) ? { type: 'null', key: copy.key } : copy,
  ],
  'key gone': [
    false,
    ({ values }) =>
      (copy, old) =>
        values.has(old) ? undefined : copy,
  ],
  'key gone, snake case': [
    false,
    ({ values }) =>
      (copy, old) =>
        values.has(old) ? undefined : snake(copy),
  ],
  'key gone, script renamed': [
    false,
    ({ values }) =>
      (copy, old, depth) =>
        values.has(old) ? undefined : depth === 1 ? renamed(copy) : copy,
  ],
  'holder gone': [
    false,
    ({ keyed }) =>
      (copy, old) =>
        old === keyed ? undefined : copy,
  ],
};

export const changed = (subject: Subject, name: string): JsonValue =>
  rewritten(subject.top, (CHANGES[name] as (typeof CHANGES)[string])[1](subject)) ?? { type: 'null' };
