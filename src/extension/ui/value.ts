const MOST_SHOWN = 300;

/** A value, or a slot's many values, on one line. */
export const shownValue = (value: unknown): string => [value ?? []].flat().join('; ').slice(0, MOST_SHOWN);
