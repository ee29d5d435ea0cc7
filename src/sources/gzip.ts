import { InputError } from '../common/errors.ts';
import { checkSize } from './bounds.ts';

export const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

/** The document in a gzip file, or the bytes as they are. It stops as soon as they pass the limit. */
export async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (!isGzip(bytes)) return bytes;
  const reader = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; ; ) {
    const { value } = await reader.read().catch(() => {
      throw new InputError('The gzip file is damaged or cut off.');
    });
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    size += value.length;
    checkSize(size);
    chunks.push(value);
  }
}
