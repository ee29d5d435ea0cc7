import { getLineInfo, type Token, type TokenType, tokenizer, tokTypes as types } from 'acorn';
import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import type { JsonValue } from '../page/json.ts';
import { LIMITS } from '../wrapper/index.ts';

/** The text is not what it was taken for. In a page that costs only the script or the attribute that holds it. */
export class Malformed extends InputError {}

/** How many values have been read from one document. */
export interface Tally {
  values: number;
}

const TOKENS_PER_STEP = 2000;
const OPENERS = new Set([types.braceL, types.dollarBraceL, types.bracketL, types.parenL]);
const CLOSERS = new Set([types.braceR, types.bracketR, types.parenR]);
const PLAIN_NUMBER = /^(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** Programs write these into JSON where it has no value. */
const NO_VALUE = new Set(['null', 'undefined', 'NaN', 'Infinity']);

interface OpenValue {
  readonly value: JsonValue;
  readonly closer: TokenType;
  /** An object's, by key. Of two with one key the last counts, as in JavaScript. */
  readonly members?: Map<string, JsonValue>;
  key?: string;
  /** It has members that only running it would give. */
  isUnknown?: boolean;
}

/**
 * Reads JSON values from JavaScript's tokens, so that one reader takes JSON and object literals, and runs neither.
 * Acorn's parser could not pause, and its tokenizer can.
 */
export class Literals {
  token!: Token & { value?: unknown };
  readonly #source: string;
  readonly #tokens: ReturnType<typeof tokenizer>;
  readonly #tally: Tally;
  /** In a script, a value that is computed is null. In JSON it is an error. */
  readonly #isScript: boolean;
  #unpaused = 0;

  constructor(source: string, tally: Tally, isScript = false) {
    this.#source = source;
    this.#tokens = tokenizer(source, { ecmaVersion: 'latest' });
    this.#tally = tally;
    this.#isScript = isScript;
    this.next();
  }

  is(type: TokenType): boolean {
    return this.token.type === type;
  }

  next(): void {
    this.#unpaused++;
    try {
      this.token = this.#tokens.getToken();
    } catch (error) {
      const { message, pos = 0 } = error as Error & { pos?: number };
      throw this.#malformed(message.replace(/ \(\d+:\d+\)$/, '').toLowerCase(), pos);
    }
  }

  /** Passes a token if it is of this type, and says whether it was. */
  take(type: TokenType): boolean {
    const is = this.is(type);
    if (is) this.next();
    return is;
  }

  /** Whether it is time to give the page its turn. */
  isDue(): boolean {
    const isDue = this.#unpaused >= TOKENS_PER_STEP;
    if (isDue) this.#unpaused = 0;
    return isDue;
  }

  #malformed(cause: string, at: number): Malformed {
    const { line, column } = getLineInfo(this.#source, at);
    return new Malformed(`The JSON is malformed at line ${line}, column ${column + 1}: ${cause.slice(0, 100)}.`);
  }

  unexpected(): Malformed {
    const { start, end } = this.token;
    const cause = this.is(types.eof) ? 'it is cut off' : `unexpected ${this.#source.slice(start, end)}`;
    return this.#malformed(cause, start);
  }

  #scalar(): JsonValue | undefined {
    const sign = this.token.value === '-' && this.take(types.plusMin) ? '-' : '';
    const { type, value, start, end } = this.token;
    let scalar: JsonValue | undefined;
    if (type === types.num) {
      const digits = this.#source.slice(start, end);
      scalar = { type: 'number', text: sign + (PLAIN_NUMBER.test(digits) ? digits : String(value)) };
    } else if (type === types.string) scalar = sign ? undefined : { type: 'string', text: value as string };
    else if (type === types._true || type === types._false) scalar = { type: 'boolean', text: String(value) };
    else if (NO_VALUE.has(value as string)) scalar = { type: 'null' };
    if (scalar) this.next();
    return scalar;
  }

  /** Passes the rest of a member or an item that is computed. */
  *#skip(): Task<void> {
    if (!this.#isScript) throw this.unexpected();
    for (let depth = 0; depth || !(this.is(types.comma) || CLOSERS.has(this.token.type)); this.next()) {
      if (this.is(types.eof)) throw this.unexpected();
      depth += Number(OPENERS.has(this.token.type)) - Number(CLOSERS.has(this.token.type));
      if (this.isDue()) yield;
    }
  }

  #key(): string | undefined {
    const { type, value } = this.token;
    if (type !== types.string && type !== types.name && type !== types.num && !type.keyword) return undefined;
    this.next();
    return this.take(types.colon) ? String(value) : undefined;
  }

  #open(): OpenValue | undefined {
    if (this.take(types.bracketL)) return { value: { type: 'array', children: [] }, closer: types.bracketR };
    if (!this.take(types.braceL)) return undefined;
    return { value: { type: 'object', children: [] }, closer: types.braceR, members: new Map() };
  }

  #add(parent: OpenValue, value: JsonValue): void {
    if (!parent.members) parent.value.children?.push(value);
    else if (parent.key !== undefined) parent.members.set(parent.key, Object.assign(value, { key: parent.key }));
  }

  /** The value that starts at this token. It is read without recursion, so that depth meets the limit and not the stack. */
  *value(): Task<JsonValue> {
    const open: OpenValue[] = [];
    for (;;) {
      if (this.isDue()) yield;
      let value: JsonValue | undefined;
      const inner = open.at(-1);
      if (inner && this.take(inner.closer)) {
        open.pop();
        for (const member of inner.members?.values() ?? []) inner.value.children?.push(member);
        value = inner.isUnknown ? { type: 'null' } : inner.value;
      } else {
        // What is spread into it may replace any member, and moves the items.
        if (inner && this.is(types.ellipsis)) inner.isUnknown = true;
        if (inner?.members) inner.key = this.#key();
        const isNamed = !inner?.members || inner.key !== undefined;
        const opened = isNamed && this.#open();
        if (opened && open.push(opened) > LIMITS.jsonDepth)
          throw new Malformed(`The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
        if (opened) continue;
        value = isNamed ? this.#scalar() : undefined;
      }
      if (++this.#tally.values > LIMITS.jsonValues)
        throw new InputError(`The JSON is over the limit of ${LIMITS.jsonValues} values.`);
      const parent = open.at(-1);
      if (!parent && value) return value;
      if (!parent) throw this.unexpected();
      if (!value || !(this.is(types.comma) || this.is(parent.closer))) {
        yield* this.#skip();
        value = { type: 'null' };
      }
      this.#add(parent, value);
      if (!this.take(types.comma) && !this.is(parent.closer)) throw this.unexpected();
    }
  }
}

/** Reads JSON. Several values in a row, as in JSON Lines, are an array of them. */
export function* parseJson(source: string, tally: Tally): Task<JsonValue> {
  const literals = new Literals(source, tally);
  const values: JsonValue[] = [];
  do values.push(yield* literals.value());
  while (literals.is(types.braceL) || literals.is(types.bracketL));
  if (!literals.is(types.eof)) throw literals.unexpected();
  return values.length > 1 ? { type: 'array', children: values } : (values[0] as JsonValue);
}
