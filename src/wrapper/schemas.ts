import * as v from 'valibot';

export const Hashes = v.pipe(v.array(v.number()), v.maxLength(100));
export const Words = v.pipe(v.array(v.pipe(v.string(), v.maxLength(200))), v.maxLength(100));
/** A number for each key, such as the TF-IDF weights of the stems in class names. */
export const Vector = v.record(v.string(), v.number());
