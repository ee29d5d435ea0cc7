import type { Ranked, Strategy } from './strategy.ts';

const MOST = { for: 3, against: 2 };
/** A reason is given only when it is plainly true of the option, and moved its score against its rivals'. */
const [PLAINLY_TRUE, RIVALS] = [0.5, 8];

/** The evidence that most set an option apart from its rivals, in words. What speaks against it starts with "but". */
export function reasonsFor(entry: Ranked, ranked: readonly Ranked[], strategy: Strategy): string[] {
  const { comparison, measures } = entry;
  const weights = strategy.weigh(comparison.precedent);
  const rivals = ranked.filter((other) => other !== entry).slice(0, RIVALS);
  const effects = strategy.signals.flatMap(({ reason }, at) => {
    const [measure, weight] = [measures[at] as number, weights[at] as number];
    if (measure < PLAINLY_TRUE || !weight) return [];
    const usual = rivals.reduce((sum, rival) => sum + (rival.measures[at] as number), 0) / (rivals.length || 1);
    // What every rival has too still counts a little: it raised them all above "gone".
    return [{ reason, effect: weight * (measure - 0.8 * Math.min(usual, measure)) }];
  });
  effects.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const words = (sign: number, most: number): string[] => {
    const sided = effects.filter(({ effect }) => Math.sign(effect) === sign).slice(0, most + 1);
    const texts = sided.map(({ reason }) => (typeof reason === 'string' ? reason : reason(comparison)));
    return [...new Set(texts)].slice(0, most);
  };
  const against = new Set([...(entry.doubt ? [entry.doubt] : []), ...words(-1, MOST.against)]);
  return [...words(1, MOST.for), ...[...against].map((reason) => `but ${reason}`)];
}
