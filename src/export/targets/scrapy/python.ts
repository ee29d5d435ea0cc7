const WIDTH = 120;
const INDENT = '    ';

/** A name of the spider's own, or a call to it. Anything else that is printed is data. */
export class Code {
  readonly name: string;
  readonly args?: unknown[];
  readonly keywords: object;

  constructor(name: string, args?: unknown[], keywords: object = {}) {
    this.name = name;
    this.args = args;
    this.keywords = keywords;
  }
}

/** JSON's strings are Python's too, so names and page text can only be data. A pattern reads better raw. */
function printString(text: string): string {
  if (/^[ !#-~]*\\[ !#-~]*[ !#-[\]-~]$/.test(text)) return `r"${text}"`;
  const json = JSON.stringify(text);
  // Ruff takes the quote that needs fewer escapes.
  if (text.split('"').length <= text.split("'").length) return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (token) => ({ '\\"': '"', "'": "\\'" })[token] ?? token)}'`;
}

function itemsOf(data: object): [brackets: string[], items: [label: string, item: unknown][]] {
  const unlabelled = (items: unknown[]): [string, unknown][] => items.map((item) => ['', item]);
  const labelled = (own: object, label: (key: string) => string): [string, unknown][] =>
    Object.entries(own).flatMap(([key, item]) => (item === undefined ? [] : [[label(key), item]]));
  if (Array.isArray(data)) return [['[', ']'], unlabelled(data)];
  if (data instanceof Map) return [['{', '}'], [...data].map(([key, item]) => [`${printString(key)}: `, item])];
  if (!(data instanceof Code)) return itemsOf(new Map(Object.entries(data)));
  const items = [...unlabelled(data.args ?? []), ...labelled(data.keywords, (key) => `${key}=`)];
  return [data.args ? [`${data.name}(`, ')'] : [data.name, ''], items];
}

/** Data as a Python expression, on one line if it fits after the `lead` that its line starts with. */
export function printPython(data: unknown, lead = ''): string {
  if (data === null || data === undefined) return 'None';
  if (typeof data === 'boolean') return data ? 'True' : 'False';
  if (typeof data === 'string') return printString(data);
  if (typeof data !== 'object') return JSON.stringify(data);
  const [[open, close], items] = itemsOf(data);
  const flat = `${open}${items.map(([label, item]) => label + printPython(item)).join(', ')}${close}`;
  if (!items.length || (lead.length + flat.length < WIDTH && !flat.includes('\n'))) return flat;
  const indent = lead.slice(0, lead.length - lead.trimStart().length);
  const lines = items.map(([label, item]) => indent + INDENT + label + printPython(item, indent + INDENT + label));
  return `${open}\n${lines.join(',\n')},\n${indent}${close}`;
}

function printAssignment(name: string, data: unknown, indent: string): string {
  const lead = `${indent}${name} = `;
  const value = printPython(data, lead);
  const apart = indent + INDENT + value;
  // Ruff gives a long string a line of its own, if it fits there.
  const isApart = typeof data === 'string' && (lead + value).length > WIDTH && apart.length <= WIDTH;
  return lead + (isApart ? `(\n${apart}\n${indent})` : value);
}

export const printAssignments = (values: object, indent = ''): string =>
  Object.entries(values)
    .flatMap(([name, data]) => (data === undefined ? [] : printAssignment(name, data, indent)))
    .join('\n');

export const printAttributes = (attributes: object): string => printAssignments(attributes, INDENT);
