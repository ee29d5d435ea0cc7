import { tokTypes as types } from 'acorn';
import type { Task } from '../common/task.ts';
import type { JsonValue } from '../page/json.ts';
import { Literals, Malformed, parseJson, type Tally } from './literals.ts';

/** A literal that a script gives to a name, or adds to the array of that name. */
export interface Assignment {
  readonly name: string;
  readonly value: JsonValue;
  readonly isPushed: boolean;
}

/** A script without this has no assignment, and is not read. */
const MAY_ASSIGN = /(?:=|\.push\s*\()\s*(?:[{[]|JSON\.parse)/;
const GLOBAL = /^(?:window|self|globalThis)\./;
/** After one of these, a literal is only the start of what is assigned, as in `[1, 2].map(…)`. */
const GOING_ON = new Set([types.dot, types.questionDot, types.bracketL, types.question]);

/** A name with its properties, such as `app.state` or `window['state']`. */
function nameAt(literals: Literals): string {
  const words: unknown[] = [];
  for (let isWord = literals.is(types.name); isWord; ) {
    words.push(literals.token.value);
    literals.next();
    literals.take(types.bracketR);
    isWord = literals.take(types.dot)
      ? literals.is(types.name) || Boolean(literals.token.type.keyword)
      : literals.take(types.bracketL) && literals.is(types.string);
  }
  return words.join('.').replace(GLOBAL, '');
}

function* assignmentAt(literals: Literals, tally: Tally): Task<Assignment | undefined> {
  let name = nameAt(literals);
  const isPushed = name.endsWith('.push') && literals.take(types.parenL);
  if (!isPushed && !literals.take(types.eq)) return undefined;
  // In `a = b = {…}` the last name is taken.
  let inner = nameAt(literals);
  for (; inner && literals.take(types.eq); inner = nameAt(literals)) name = inner;
  let value: JsonValue | undefined;
  if (inner === 'JSON.parse' && literals.take(types.parenL) && literals.is(types.string)) {
    const source = literals.token.value as string;
    literals.next();
    if (literals.take(types.parenR)) value = yield* parseJson(source, tally);
  } else if (!inner && (literals.is(types.braceL) || literals.is(types.bracketL))) value = yield* literals.value();
  const isWhole = !GOING_ON.has(literals.token.type);
  return value?.children?.length && isWhole
    ? { name: isPushed ? name.replace(/\.push$/, '') : name, value, isPushed }
    : undefined;
}

/** The object and array literals that a script assigns, up to any place where it is no longer JavaScript. */
export function* assignmentsIn(script: string, tally: Tally): Task<Assignment[]> {
  const found: Assignment[] = [];
  if (!MAY_ASSIGN.test(script)) return found;
  try {
    for (const literals = new Literals(script, tally, true); !literals.is(types.eof); ) {
      if (literals.isDue()) yield;
      const assignment = literals.is(types.name) ? yield* assignmentAt(literals, tally) : literals.next();
      if (assignment) found.push(assignment);
    }
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
  }
  return found;
}
