import * as v from 'valibot';
import { InputError } from '../common/errors.ts';
import { LIMITS } from './limits.ts';
import { Version1Schema } from './migrate.ts';
import { allSlots, FORMAT, VERSION, type Wrapper, WrapperSchema } from './wrapper.ts';

function parsed<Output>(schema: v.GenericSchema<unknown, Output>, data: unknown): Output {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(`This wrapper is damaged at ${v.getDotPath(issue)}: ${issue.message.slice(0, 200)}.`);
}

/** Returns a valid wrapper, or throws an `InputError` that says whether it is foreign, newer or damaged. */
export function checkWrapper(data: unknown): Wrapper {
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.optional(v.unknown()) }), data)) {
    throw new InputError(`This is not a Limpet wrapper: it lacks "format": "${FORMAT}".`);
  }
  if (typeof data.version === 'number' && data.version > VERSION) {
    throw new InputError(
      `This wrapper has format version ${data.version}, and this Limpet reads up to ${VERSION}. Update Limpet.`,
    );
  }
  const wrapper = parsed(WrapperSchema, data.version === 1 ? parsed(Version1Schema, data) : data);
  for (const part of wrapper.detail ? [wrapper, wrapper.detail.wrapper] : [wrapper]) {
    const children = part.children ?? [];
    for (const named of [[...allSlots(part), ...children], ...children.map(({ slots }) => slots)]) {
      const twice = named.find((slot, at) => named.findIndex(({ name }) => name === slot.name) < at);
      if (twice) throw new InputError(`This wrapper is damaged: two slots are named "${twice.name}".`);
    }
  }
  return wrapper;
}

/** Reads the text of a wrapper file. */
export function readWrapper(text: string): Wrapper {
  if (text.length > LIMITS.wrapperBytes) {
    throw new InputError(`This file is over the limit of ${LIMITS.wrapperBytes / 1e6} MB for a wrapper.`);
  }
  let data: unknown;
  try {
    // Trimming also drops a byte-order mark.
    data = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`This file is not valid JSON: ${(error as Error).message}`);
  }
  return checkWrapper(data);
}

/** What only the engine reads stays on one line, so that what people read stands out. */
const ONE_LINE = new Set([
  'steps',
  'signature',
  'surroundings',
  'lookAlikes',
  'homes',
  'keys',
  'sketches',
  'rejected',
  'profiles',
]);

function print(value: unknown, indent: string): string {
  const flat = JSON.stringify(value);
  if (typeof value !== 'object' || value === null || flat.length < 80) return flat;
  const inner = `${indent}  `;
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + print(item, inner)).join(',\n')}\n${indent}]`;
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${inner}"${key}": ${ONE_LINE.has(key) ? JSON.stringify(item) : print(item, inner)}`);
  return `{\n${lines.join(',\n')}\n${indent}}`;
}

/** The text of a wrapper file. */
export function writeWrapper(wrapper: Wrapper): string {
  return `${print(checkWrapper(wrapper), '')}\n`;
}
