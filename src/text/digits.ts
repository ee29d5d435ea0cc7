export function digitShare(text: string): number {
  let digits = 0;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) >= 48 && text.charCodeAt(at) <= 57) digits++;
  return digits / (text.length || 1);
}

/** Equal for texts that differ only in their numbers. */
export const withoutNumbers = (text: string): string => text.replace(/\d[\d.,]*/g, '9');
