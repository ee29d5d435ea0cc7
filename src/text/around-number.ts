const AROUND_NUMBER = /^(\D{0,15}?) ?\d[\d.,]* ?(\D{0,15})$/;

/** The words or signs before and after a lone number, as in "SKU 1041" and "2 kg". */
export function aroundNumber(text: string): { before?: string; after?: string } {
  const [, before, after] = AROUND_NUMBER.exec(text) ?? [];
  return { before, after };
}
