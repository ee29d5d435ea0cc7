import { InputError } from '../../common/errors.ts';
import { type LearnSpec, NEXT_SLOT } from '../../wrapper/index.ts';

/** The names of a suggestion's slots, without its paging control. */
export const slotNamesOf = ({ labels }: Pick<LearnSpec, 'labels'>): string[] =>
  [...new Set(labels.map(({ slot }) => slot))].filter((name) => name !== NEXT_SLOT);

/** A suggestion without some of its slots, and with others under new names. */
export function withChoices<Spec extends Pick<LearnSpec, 'labels'>>(
  spec: Spec,
  without: string[],
  renamed: [string, string][],
): Spec {
  const [known, names] = [slotNamesOf(spec), new Map(renamed)];
  const unknown = [...without, ...names.keys()].find((name) => name !== NEXT_SLOT && !known.includes(name));
  if (unknown) throw new InputError(`There is no slot “${unknown}”. The slots are: ${known.join(', ')}.`);
  const kept = known.filter((name) => !without.includes(name)).map((name) => names.get(name) ?? name);
  if (!kept.length) throw new InputError('A wrapper needs at least one slot.');
  const twice = kept.find((name, at) => name === NEXT_SLOT || kept.indexOf(name) < at);
  if (twice) throw new InputError(`Another slot is named “${twice}”.`);
  const labels = spec.labels.filter(({ slot }) => !without.includes(slot));
  return { ...spec, labels: labels.map((label) => ({ ...label, slot: names.get(label.slot) ?? label.slot })) };
}
