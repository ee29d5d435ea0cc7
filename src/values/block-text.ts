import { type Element, isInline, type Piece, plainText } from './block.ts';

/** How a block's structure is written down in text. */
interface Notation {
  text(text: string): string;
  /** An inline element, around its written content. */
  inline(element: Element, content: string): string;
  /** A run of inline pieces, with a line feed for each `br`. */
  paragraph(text: string): string;
  /** A block that is no list and no table, from its written blocks. */
  block(element: Element, blocks: string[]): string[];
  table(rows: string[][]): string;
}

const oneLine = (blocks: string[]): string => blocks.join(' ').replace(/\\?\n+/g, ' ');

const elementsIn = ({ children }: Element, tags: RegExp): Element[] =>
  children.flatMap((child) =>
    typeof child === 'string' ? [] : tags.test(child.tag) ? child : elementsIn(child, tags),
  );

function inlineOf(notation: Notation, piece: Piece): string {
  if (typeof piece === 'string') return notation.text(piece);
  if (piece.tag === 'br') return '\n';
  // A link or a cell may hold whole blocks, which then share its line.
  const content = piece.children.map((child) => inlineOf(notation, child) + (isInline(child) ? '' : ' ')).join('');
  return notation.inline(piece, content.trim()) + (/\n$/.test(content) ? '\n' : '');
}

function listOf(notation: Notation, { tag, attributes, children }: Element): string {
  let number = Number(attributes.start ?? 1);
  let marker = '';
  const items = children.map((child) => {
    const isItem = typeof child !== 'string' && child.tag === 'li';
    // What stands between items goes on with the one before it.
    marker = !isItem ? ' '.repeat(marker.length) : tag === 'ol' ? `${number++}. ` : '- ';
    const text = blocksOf(notation, isItem ? child.children : [child])
      .map((block, at) => (!at ? block : /^(-|1\.) /.test(block) ? `\n${block}` : `\n\n${block}`))
      .join('');
    return text && marker + text.replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
  });
  return items.filter(Boolean).join('\n');
}

function tableOf(notation: Notation, table: Element): string[] {
  const cellsOf = (cell: Element): string[] => [
    oneLine([inlineOf(notation, cell)]).trim(),
    ...Array(Math.min(Number(cell.attributes.colspan) || 1, 100) - 1).fill(''),
  ];
  const rows = elementsIn(table, /^tr$/).map((row) => elementsIn(row, /^t[dh]$/).flatMap(cellsOf));
  const captions = elementsIn(table, /^caption$/).flatMap(({ children }) => blocksOf(notation, children));
  return rows.length ? [...captions, notation.table(rows)] : captions;
}

function blocksOf(notation: Notation, pieces: Piece[]): string[] {
  const blocks: string[][] = [];
  let run = '';
  function endRun(): void {
    // Two line breaks in a row are how many pages start a paragraph.
    const paragraphs = run.split(/\s*\n\s*\n\s*/).map((text) => text.trim().replace(/ *\n */g, '\n'));
    blocks.push(paragraphs.map((text) => notation.paragraph(text.replace(/ {2,}/g, ' '))));
    run = '';
  }
  for (const piece of pieces) {
    if (typeof piece === 'string' || isInline(piece)) {
      run += inlineOf(notation, piece);
      continue;
    }
    endRun();
    if (piece.tag === 'table') blocks.push(tableOf(notation, piece));
    else if (/^[ou]l$/.test(piece.tag)) blocks.push([listOf(notation, piece)]);
    else blocks.push(notation.block(piece, blocksOf(notation, piece.children)));
  }
  endRun();
  return blocks.flat().filter(Boolean);
}

const PARAGRAPHS: Notation = {
  text: (text) => text,
  // Without its line through it, a former price would read as the current one.
  inline: ({ tag }, content) => (tag === 'del' ? '' : content),
  paragraph: (text) => text,
  block: (element, blocks) => (element.tag === 'pre' ? [plainText(element)] : blocks),
  table: (rows) => rows.map((cells) => cells.join('\t')).join('\n'),
};

const EMPHASIS: Record<string, string> = { b: '**', strong: '**', i: '*', em: '*', del: '~~' };

const escaped = (text: string): string =>
  text.replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])|!$/gu, '\\$&');

const destination = (address = ''): string =>
  address.replace(/[\s()<>\\|`&](?<!&(?!#?\w+;))/g, (mark) =>
    /[()&]/.test(mark) ? `\\${mark}` : encodeURIComponent(mark),
  );

/** More backticks than stand together anywhere in the code. */
const fenceFor = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

const MARKDOWN: Notation = {
  text: escaped,
  inline(element, content) {
    const { tag, attributes } = element;
    if (tag === 'img') return `![${escaped(oneLine([attributes.alt ?? '']))}](${destination(attributes.src)})`;
    if (tag === 'a') return `[${oneLine([content])}](${destination(attributes.href)})`;
    if (tag === 'sub' || tag === 'sup') return `<${tag}>${content}</${tag}>`;
    // A table's bar, or a neighbour's backtick, would end the span and set its text free.
    if (tag === 'code')
      return /[`|<\]]/.test(plainText(element)) ? `<code>${content}</code>` : `\`${plainText(element)}\``;
    const mark = EMPHASIS[tag] ?? '';
    return content.replace(/.+/g, (line) => mark + line + mark);
  },
  paragraph: (text) =>
    text
      .replace(/^[-+#=]/gm, '\\$&')
      .replace(/^(\d+)([.)])(?= |$)/gm, '$1\\$2')
      .replaceAll('\n', '\\\n'),
  block(element, blocks) {
    const { tag } = element;
    if (tag === 'hr') return ['***'];
    if (tag === 'blockquote') return [blocks.join('\n\n').replace(/^/gm, '> ')];
    if (/^h\d$/.test(tag)) return [`${'#'.repeat(Number(tag[1]))} ${oneLine(blocks)}`];
    if (tag !== 'pre') return blocks;
    const fence = fenceFor(plainText(element), 3);
    return [`${fence}\n${plainText(element)}\n${fence}`];
  },
  table(rows) {
    const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
    const line = (cells: string[]): string =>
      `| ${Array.from({ length: width }, (_, at) => cells[at] ?? '').join(' | ')} |`;
    return rows.toSpliced(1, 0, Array(width).fill('---')).map(line).join('\n');
  },
};

/** Plain text, with a blank line between paragraphs and a line for each item or row. */
export const asParagraphs = (pieces: Piece[]): string => blocksOf(PARAGRAPHS, pieces).join('\n\n');

/** CommonMark, with GitHub's tables and struck text. */
export const asMarkdown = (pieces: Piece[]): string => blocksOf(MARKDOWN, pieces).join('\n\n');
