import { mean } from '../common/collections.ts';
import type { Score } from './score.ts';

const MOST_FOR = 3;
const MOST_AGAINST = 2;
/** A reason is given only when it is plainly true of the candidate. */
const PLAINLY_TRUE = 0.5;
const MOST_RIVALS = 8;

/** The evidence that most set a candidate apart from its rivals, in words. What speaks against it starts with "but". */
export function reasonsFor<Compared>(
  entry: Score<Compared> & { veto?: string },
  ranked: readonly Score<Compared>[],
): string[] {
  const { comparison, measures, terms } = entry;
  const rivals = ranked.filter((other) => other !== entry && other.terms === terms).slice(0, MOST_RIVALS);
  const effects = [...terms.keys()]
    .filter((at) => (measures[at] as number) >= PLAINLY_TRUE)
    .map((at) => {
      const { signal, weight } = terms[at] as (typeof terms)[number];
      const measure = measures[at] as number;
      const usual = mean(rivals, (rival) => rival.measures[at] as number);
      // What every rival has too still counts a little: it raised them all above "gone".
      return { reason: signal.reason, effect: weight * (measure - 0.8 * Math.min(usual, measure)) };
    });
  effects.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const words = (sign: number, most: number): string[] => {
    const sided = effects.filter(({ effect }) => Math.sign(effect) === sign).slice(0, most + 1);
    const texts = sided.map(({ reason }) => (typeof reason === 'string' ? reason : reason(comparison)));
    return [...new Set(texts)].slice(0, most);
  };
  const against = new Set([...(entry.veto ? [entry.veto] : []), ...words(-1, MOST_AGAINST)]);
  return [...words(1, MOST_FOR), ...[...against].map((reason) => `but ${reason}`)];
}
