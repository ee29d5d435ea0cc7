import { InputError } from '../../common/errors.ts';
import { quote } from '../../text/phrases.ts';
import { ask, canAsk, numbersUpTo } from '../ask.ts';
import type { Pair } from '../learning/pairs.ts';
import type { Break, Offer } from './breaks.ts';

export interface Verdict {
  accepted: Offer[];
  rejected: Offer[];
}

export interface VerdictOptions {
  accept?: Pair[];
  reject?: Pair[];
  write?: boolean;
  json?: boolean;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The candidate that has this number, selector or value. */
function candidateNamed({ name, candidates }: Break, text: string): Offer {
  const [offer, other] = candidates.filter(({ selector, value }, at) =>
    [String(at + 1), selector, value].some((each) => squeezed(each) === squeezed(text)),
  );
  if (offer && !other) return offer;
  throw new InputError(
    other
      ? `${quote(text)} may mean two candidates for ${name}. Name one by its selector.`
      : `No candidate for ${name} has the number, selector or value ${quote(text)}.`,
  );
}

/** The user's word on breaks: from --accept and --reject, each of which counts once, or else from a terminal. */
export class Verdicts {
  readonly asks: boolean;
  readonly #options: VerdictOptions;
  readonly #unused: Set<Pair>;

  constructor(options: VerdictOptions) {
    this.#options = options;
    this.#unused = new Set([...(options.accept ?? []), ...(options.reject ?? [])]);
    this.asks = Boolean(options.write) && !options.json && canAsk();
  }

  /** The slots that were named, and never found broken. */
  get unused(): string[] {
    return [...this.#unused].map(([name]) => name);
  }

  isNamed({ name }: Break): boolean {
    return this.unused.includes(name);
  }

  async on(broken: Break): Promise<Verdict> {
    const named = (pairs: Pair[] = []): Offer[] =>
      pairs
        .filter((pair) => pair[0] === broken.name && this.#unused.delete(pair))
        .map(([, text]) => candidateNamed(broken, text));
    if (this.isNamed(broken)) return { accepted: named(this.#options.accept), rejected: named(this.#options.reject) };
    const { candidates } = broken;
    const numbers = numbersUpTo(candidates.length);
    const question = `  Which is right? [${numbers.join(', ')}, n for none of them, Enter to skip] `;
    const answer = this.asks && numbers.length ? await ask(question, [...numbers, 'n']) : '';
    return {
      accepted: candidates.filter((_, at) => numbers[at] === answer),
      rejected: answer === 'n' ? candidates : [],
    };
  }
}
