import { groupBy } from '../../../common/collections.ts';
import { CONSTANTS } from './constants.ts';
import { MODULES } from './modules.generated.ts';
import { printAssignments } from './python.ts';

/** A top-level statement of a Python module, by the name that it defines or imports. */
interface Definition {
  name: string;
  text: string;
  /** What the names in its text may mean. */
  scope: Set<string>;
}

/** The modules of the spider's packages, which are imported after Python's own. */
const THIRD_PARTY = /^(?:from|import) (?:scrapy|html5lib|w3lib)\b/;
const isImport = (text: string): boolean => /^(?:from|import) /.test(text);

/** Ruff's format makes this plain: a statement starts at the margin, and takes in the decorators above it. */
function definitionsIn(source: string): Definition[] {
  const scope = new Set<string>();
  return source.split(/(?<!^@.*)\n(?=[@\w])/m).flatMap((statement): Definition[] => {
    const [, module, names] = /^from (\S+) import \(?([^)]*)/.exec(statement) ?? [];
    const name = /^(?:import |def |class |(?=\w+ = ))(\w+)/m.exec(statement)?.[1];
    const defined = names?.match(/\w+/g) ?? (name ? [name] : []);
    for (const each of defined) scope.add(each);
    if (module?.startsWith('.')) return [];
    return defined.map((each) => ({
      name: each,
      text: module ? `from ${module} import ${each}` : statement.trim(),
      scope,
    }));
  });
}

/** The names that some code uses: not attributes, keywords of a call, or words of a comment or a plain string. */
function namesIn(code: string): string[] {
  const bare = code.replace(/""".*?"""|#[^\n]*|(r?f)?r?(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/gs, (text, isFormat) =>
    isFormat ? (text.match(/\{.*?\}/g) ?? []).join(' ') : '',
  );
  return bare.match(/(?<![\w.])\w+\b(?!=)/g) ?? [];
}

function printImports(imports: string[]): string {
  const byModule = groupBy(imports.toSorted(), (text) => /^from \S+ import /.exec(text)?.[0] ?? '');
  const froms = [...byModule].flatMap(([lead, texts]) =>
    lead ? lead + texts.map((text) => text.slice(lead.length)).join(', ') : [],
  );
  return [...(byModule.get('') ?? []), ...froms].join('\n');
}

let parsed: Map<string, Definition> | undefined;

function definitions(): Map<string, Definition> {
  parsed ??= new Map(MODULES.flatMap(definitionsIn).map((definition) => [definition.name, definition]));
  return parsed;
}

/** A class or a function without its first line, to stand under another. */
export const bodyOf = (name: string): string => (definitions().get(name) as Definition).text.replace(/.*\n/, '');

/** Some statements, after those definitions of the spider's modules and of `constants.ts` that they need, and no others. */
export function link(statements: string[]): string {
  const all = definitions();
  const needed = new Set(statements.flatMap(namesIn));
  const ordered = new Set<Definition>();
  // A definition follows those that it uses, which a base class or a default value requires.
  function add(definition: Definition | undefined): void {
    if (!definition || ordered.has(definition)) return;
    for (const name of namesIn(definition.text)) {
      if (!definition.scope.has(name) || name === definition.name) continue;
      needed.add(name);
      add(all.get(name));
    }
    ordered.add(definition);
  }
  for (const name of [...needed]) add(all.get(name));
  const texts = [...ordered].map(({ text }) => text);
  const imports = texts.filter(isImport);
  const constants = Object.entries(CONSTANTS).filter(([name]) => needed.has(name));
  const head = [
    printImports(imports.filter((text) => !THIRD_PARTY.test(text))),
    printImports(imports.filter((text) => THIRD_PARTY.test(text))),
    printAssignments(Object.fromEntries(constants.map(([name, value]) => [name, value()]))),
  ];
  return [head.join('\n\n'), ...texts.filter((text) => !isImport(text)), ...statements].join('\n\n\n');
}
