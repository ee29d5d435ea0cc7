/** What a decoder puts in place of bytes that do not fit the encoding. */
export const LOST = '\ufffd';
