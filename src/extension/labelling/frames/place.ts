/** A window's index in each window around it. A frame and its parent can both read this, whatever their origins. */
export function placeOf(inner: Window): string {
  const { parent } = inner;
  if (parent === inner) return '';
  return `${placeOf(parent)}/${Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(inner)}`;
}
