export const EXIT = { ok: 0, drift: 1, badCall: 2, interrupted: 130 } as const;
