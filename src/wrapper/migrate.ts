import * as v from 'valibot';

const Fields = v.record(v.string(), v.unknown());
const OldProfile = v.looseObject({ trail: v.array(v.string()), self: Fields, twins: v.number() });
const OldExample = v.looseObject({
  page: v.number(),
  surroundings: v.array(v.number()),
  signature: v.looseObject({ names: v.record(v.string(), v.number()) }),
});
const OldSlot = v.looseObject({ examples: v.array(OldExample), profiles: v.optional(v.array(OldProfile)) });

/** From this weight on, a word in a signature's names is surely the value's own, and no ancestor's. */
const OWN_WEIGHT = 0.81;
/** So many of an example's surroundings are surely its ancestors. */
const ANCESTORS = 2;

/** In version 1 a column's profile described its markup too, which now stands in the example's signature alone. */
function migratedSlot(slot: v.InferOutput<typeof OldSlot>): object {
  const { examples, profiles } = slot;
  const signatureOf = ({ signature }: v.InferOutput<typeof OldExample>, at: number): object => {
    const { look, lookCount, lookRank, echoes, names } = signature;
    const profile = profiles?.[at] ?? profiles?.at(-1);
    return {
      ...signature,
      tagClass: look,
      tagClassCount: lookCount,
      tagClassRank: lookRank,
      metadata: echoes,
      ownNames: Object.keys(profile?.self ?? names).filter((word) => profile || (names[word] as number) >= OWN_WEIGHT),
      depth: profile ? profile.trail.length - 1 : 0,
      hasTwin: Boolean(profile && profile.twins > 0.5),
      ...(profile && { caption: profile.caption, captionStrength: Number(Boolean(profile.caption)) }),
    };
  };
  return {
    ...slot,
    examples: examples.map((example, at) => ({
      ...example,
      homes: example.surroundings.slice(0, ANCESTORS),
      signature: signatureOf(example, at),
    })),
    ...(profiles && { profiles: profiles.map((profile, at) => ({ ...profile, page: examples[at]?.page })) }),
  };
}

const Slot = v.pipe(OldSlot, v.transform(migratedSlot));
const ENTRIES = {
  version: v.pipe(
    v.literal(1),
    v.transform(() => 2),
  ),
  slots: v.array(Slot),
  paging: v.optional(v.looseObject({ slot: v.optional(Slot) })),
};

/** Reads a wrapper of format version 1 as one of version 2. */
export const Version1Schema = v.looseObject({
  ...ENTRIES,
  detail: v.optional(v.looseObject({ wrapper: v.looseObject(ENTRIES) })),
});
