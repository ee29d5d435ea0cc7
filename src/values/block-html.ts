import type { Piece } from './block.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string, marks: RegExp): string => text.replace(marks, (mark) => ENTITIES[mark] as string);

function print(piece: Piece): string {
  if (typeof piece === 'string') return escaped(piece, /[&<>]/g);
  const { tag, attributes, children } = piece;
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escaped(value, /[&<>"]/g)}"`);
  return `<${tag}${written.join('')}>${/^(br|hr|img)$/.test(tag) ? '' : `${asHtml(children)}</${tag}>`}`;
}

export const asHtml = (pieces: Piece[]): string => pieces.map(print).join('');
