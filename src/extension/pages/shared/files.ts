/** A name that is safe on any file system. */
export function fileNameOf(name: string, ending: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['wrapper'];
  return [...words.join('-')].slice(0, 60).join('') + ending;
}

/** Saves a file from memory, and gives the sentence that says so. */
export function download(name: string, content: Blob | string, type = 'application/json'): string {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content], { type }) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  return `Downloaded ${name}.`;
}
