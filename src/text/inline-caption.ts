const INLINE_CAPTION = /^\p{L}[\p{L}\d .'’/#()-]{0,34}?[:：](?=\s*[^\s/])(?<!\d:)/u;

/** The caption that a text starts with, as in "ISBN: 978…". */
export const inlineCaption = (text: string): string | undefined =>
  text.includes(':') || text.includes('：') ? INLINE_CAPTION.exec(text)?.[0] : undefined;
