import * as v from 'valibot';

export const ChoicesSchema = v.array(
  v.object({
    child: v.optional(v.string()),
    slot: v.optional(v.string()),
    path: v.string(),
    attribute: v.optional(v.string()),
  }),
);
