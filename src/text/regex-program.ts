/** One instruction of a compiled pattern. Jumps are relative, so that a counted repeat can copy its body. */
export type Instruction =
  /** One character, or with no width an assertion such as `\b`, which the built-in engine tests. */
  | { op: 'atom'; test: RegExp; width: 0 | 1 }
  /** Goes on at `to`, and at `otherwise` if that fails. */
  | { op: 'fork'; to: number; otherwise: number }
  | { op: 'jump'; to: number }
  /** Stores the position in a register, empties the register, or fails unless the position has moved since. */
  | { op: 'save' | 'clear' | 'moved'; register: number }
  | { op: 'look'; body: Instruction[]; backward: boolean; negated: boolean }
  | { op: 'reference'; group: number };

export interface Program {
  code: Instruction[];
  /** Group n is held in registers 2n and 2n + 1. */
  groups: number;
  /** Whether the outcome from an instruction and a position is the same however they were reached. */
  memoryless: boolean;
}

interface Piece {
  code: Instruction[];
  mayBeEmpty: boolean;
}

const MAX_INSTRUCTIONS = 20_000;
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|k<[^>]+>|\d+|.)|\((?:\?(?:<?[=!]|:|<[^>]+>))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,\d*)?\})(\?)?$/;
const CAPTURE = /^\((?:\?<[^=!].*)?$/;

function boundsOf([, mark, least, most]: RegExpExecArray): [number, number] {
  if (mark) return [mark === '+' ? 1 : 0, mark === '?' ? 1 : Infinity];
  return [Number(least), most === ',' ? Infinity : Number(most?.slice(1) ?? least)];
}

function checkLength(instructions: number): void {
  if (instructions > MAX_INSTRUCTIONS) throw new Error('its counted repeats are too large');
}

/** Compiles a JavaScript regular expression with no flags. Throws when it is invalid. */
export function compilePattern(pattern: string): Program {
  new RegExp(pattern);
  const tokens = pattern.match(TOKEN) ?? [];
  const captures = tokens.filter((token) => CAPTURE.test(token));
  let spareRegister = 2 * captures.length + 2;
  let memoryless = true;
  let opened = 0;
  let total = 0;
  let at = 0;

  function group(token: string, backward: boolean): Piece {
    if (/[=!]$/.test(token)) {
      const behind = token.includes('<');
      const body = alternatives(behind).code;
      return { code: [{ op: 'look', body, backward: behind, negated: token.endsWith('!') }], mayBeEmpty: true };
    }
    if (token === '(?:') return alternatives(backward);
    const start = 2 * ++opened;
    const { code, mayBeEmpty } = alternatives(backward);
    const [first, last] = backward ? [start + 1, start] : [start, start + 1];
    return { code: [{ op: 'save', register: first }, ...code, { op: 'save', register: last }], mayBeEmpty };
  }

  function atom(token: string, backward: boolean): Piece {
    if (token.startsWith('(')) return group(token, backward);
    if (token === '?' || /^\\(?:c$|k<|[1-9]|0\d)/.test(token)) {
      const group = token[1] === 'k' ? captures.indexOf(`(?${token.slice(2)}`) + 1 : Number(token.slice(1));
      if (!group || group > captures.length || token[1] === '0') throw new Error(`${token} is not supported there`);
      memoryless = false;
      return { code: [{ op: 'reference', group }], mayBeEmpty: true };
    }
    const width = /^(?:[$^]|\\[bB])$/.test(token) ? 0 : 1;
    return { code: [{ op: 'atom', test: new RegExp(token, 'y'), width }], mayBeEmpty: !width };
  }

  function repeat({ code, mayBeEmpty }: Piece, quantifier: RegExpExecArray, firstGroup: number): Piece {
    const [least, most] = boundsOf(quantifier);
    // Each round starts with its groups empty, and an optional round must consume something.
    const round = [...code];
    for (let inner = firstGroup; inner <= opened; inner++) {
      round.unshift({ op: 'clear', register: 2 * inner }, { op: 'clear', register: 2 * inner + 1 });
    }
    const register = spareRegister++;
    const optional: Instruction[] = mayBeEmpty
      ? [{ op: 'save', register }, ...round, { op: 'moved', register }]
      : [...round];
    if (most === Infinity) optional.push({ op: 'jump', to: -optional.length - 1 });
    const optionalRounds = most === Infinity ? 1 : most - least;
    memoryless &&= !mayBeEmpty;
    total += (least + optionalRounds) * (optional.length + 1) - code.length;
    checkLength(total);
    const repeated: Instruction[] = Array(least).fill(round).flat();
    for (let left = optionalRounds; left > 0; left--) {
      const end = left * (optional.length + 1);
      repeated.push({ op: 'fork', to: quantifier[4] ? end : 1, otherwise: quantifier[4] ? 1 : end }, ...optional);
    }
    return { code: repeated, mayBeEmpty: mayBeEmpty || least === 0 };
  }

  function sequence(backward: boolean): Piece {
    const pieces: Piece[] = [];
    while (at < tokens.length && tokens[at] !== '|' && tokens[at] !== ')') {
      const firstGroup = opened + 1;
      const piece = atom(tokens[at++] as string, backward);
      const quantifier = QUANTIFIER.exec(tokens[at] ?? '');
      if (quantifier) at++;
      pieces.push(quantifier ? repeat(piece, quantifier, firstGroup) : piece);
    }
    if (backward) pieces.reverse();
    return { code: pieces.flatMap(({ code }) => code), mayBeEmpty: pieces.every(({ mayBeEmpty }) => mayBeEmpty) };
  }

  /** Reads up to and including the closing bracket. */
  function alternatives(backward: boolean): Piece {
    const first = sequence(backward);
    if (tokens[at++] !== '|') return first;
    const rest = alternatives(backward);
    const fork: Instruction = { op: 'fork', to: 1, otherwise: first.code.length + 2 };
    return {
      code: [fork, ...first.code, { op: 'jump', to: rest.code.length + 1 }, ...rest.code],
      mayBeEmpty: first.mayBeEmpty || rest.mayBeEmpty,
    };
  }

  const { code } = alternatives(false);
  return { code, groups: captures.length, memoryless };
}
