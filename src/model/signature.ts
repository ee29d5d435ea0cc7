import * as v from 'valibot';

/** The evidence that ranking compares candidates with. */
export const SignatureSchema = v.object({
  caption: v.optional(v.string()),
});

export type Signature = v.InferOutput<typeof SignatureSchema>;
