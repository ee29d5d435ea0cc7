import { InputError } from '../common/errors.ts';
import { compilePattern, type Instruction, type Program } from './regex-program.ts';

const STEPS = { perCharacter: 300, least: 10_000, most: 3_000_000 };
const PROGRAMS_KEPT = 500;

type Registers = (number | undefined)[];

interface Search {
  text: string;
  memoryless: boolean;
  stepsLeft: number;
}

const programs = new Map<string, Program>();

function programOf(pattern: string): Program {
  if (programs.size > PROGRAMS_KEPT) programs.clear();
  try {
    const program = programs.get(pattern) ?? compilePattern(pattern);
    programs.set(pattern, program);
    return program;
  } catch (error) {
    throw new InputError(`The pattern ${pattern} is not valid: ${(error as Error).message}`);
  }
}

function captured(text: string, registers: Registers, group: number): string | undefined {
  const [start, end] = [registers[2 * group], registers[2 * group + 1]];
  return start === undefined || end === undefined ? undefined : text.slice(start, end);
}

/** Backtracks from one position, never trying a fork twice at the same place. Register 1 gets the match's end. */
function run(
  search: Search,
  code: Instruction[],
  start: number,
  initial: Registers,
  backward: boolean,
  tried: Set<number>,
): Registers | undefined {
  const { text } = search;
  const pending: [number, number, Registers][] = [[0, start, initial]];
  for (let thread = pending.pop(); thread; thread = pending.pop()) {
    let [at, position, registers] = thread;
    for (let holds = true; holds; at++) {
      if (search.stepsLeft-- <= 0) return undefined;
      const step = code[at];
      if (!step) return Object.assign([...registers], { 1: position });
      if (step.op === 'atom') {
        step.test.lastIndex = backward ? position - step.width : position;
        holds = step.test.lastIndex >= 0 && step.test.test(text);
        position += backward ? -step.width : step.width;
      } else if (step.op === 'fork') {
        const place = position * code.length + at;
        holds = !tried.has(place);
        if (search.memoryless) tried.add(place);
        if (holds) pending.push([at + step.otherwise, position, registers]);
        at += step.to - 1;
      } else if (step.op === 'jump') {
        at += step.to - 1;
      } else if (step.op === 'look') {
        const found = run(search, step.body, position, registers, step.backward, new Set());
        holds = !found === step.negated;
        registers = found ?? registers;
      } else if (step.op === 'reference') {
        const again = captured(text, registers, step.group) ?? '';
        holds = backward ? text.endsWith(again, position) : text.startsWith(again, position);
        position += backward ? -again.length : again.length;
        search.stepsLeft -= again.length;
      } else if (step.op === 'moved') {
        holds = registers[step.register] !== position;
      } else {
        registers = [...registers];
        registers[step.register] = step.op === 'save' ? position : undefined;
        search.stepsLeft -= registers.length >> 2;
      }
    }
  }
  return undefined;
}

/**
 * The first match of a user's regular expression, with its groups. The built-in engine cannot be stopped, and
 * `(a+)+$` would keep it busy for years. This one counts its steps; a search that runs out of them finds nothing.
 */
export function matchPattern(pattern: string, text: string): readonly (string | undefined)[] | null {
  const { code, groups, memoryless } = programOf(pattern);
  const search = { text, memoryless, stepsLeft: Math.min(STEPS.least + STEPS.perCharacter * text.length, STEPS.most) };
  const lastStart = code[0]?.op === 'atom' && code[0].test.source === '^' ? 0 : text.length;
  const tried = new Set<number>();
  for (let start = 0; start <= lastStart && search.stepsLeft > 0; start++) {
    const registers = run(search, code, start, [start], false, tried);
    if (registers) return Array.from({ length: groups + 1 }, (_, group) => captured(text, registers, group));
  }
  return null;
}
