import { DOMImplementation } from '@xmldom/xmldom';
import { SaxesParser } from 'saxes';
import { fromDocument, type Page } from '../engine/index.ts';
import { InputError, LIMITS } from '../model/index.ts';
import { Bounds } from './bounds.ts';
import { evaluatorFor } from './evaluate.ts';

const ENTITY = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?/g;
const CHARACTER = /&#(x[0-9a-f]{1,5}|[0-9]{1,6});/gi;

/** Defines the entities that stand for plain text. Using any other, external or nested, is an error. */
function declareEntities(parser: SaxesParser<{ xmlns: true }>, doctype: string): void {
  let expanded = 0;
  for (const [, name = '', doubleQuoted, literal = doubleQuoted] of doctype.matchAll(ENTITY)) {
    if (name in parser.ENTITIES) continue;
    const value = literal?.replace(CHARACTER, (_, code) => String.fromCodePoint(Number(`0${code}`)));
    const get = (): string => {
      if (value === undefined || /[<&]/.test(value)) {
        const kind = value === undefined ? 'is external' : 'holds markup or other entities';
        throw new InputError(
          `The entity &${name}; at line ${parser.line}, column ${parser.column} ${kind}. Only plain text is expanded.`,
        );
      }
      expanded += value.length;
      if (expanded > LIMITS.entityText) {
        throw new InputError(`The entities expand past the limit of ${LIMITS.entityText} characters.`);
      }
      return value;
    };
    Object.defineProperty(parser.ENTITIES, name, { get });
  }
}

/** xmldom's own parser lets some malformed XML through, misplaces errors and cannot be stopped at a limit. */
function parseXml(text: string): Document {
  const document = new DOMImplementation().createDocument(null, '') as unknown as Document;
  const parser = new SaxesParser({ xmlns: true });
  const bounds = new Bounds();
  let parent: Node = document;

  function addText(data: string): void {
    if (parent !== document) parent.appendChild(document.createTextNode(data));
  }
  function add(node: Node): Node {
    bounds.add();
    return parent.appendChild(node);
  }

  parser.on('doctype', (doctype) => declareEntities(parser, doctype));
  parser.on('opentag', ({ uri, name, attributes }) => {
    const element = document.createElementNS(uri || null, name);
    for (const attribute of Object.values(attributes)) {
      bounds.add();
      element.setAttributeNS(attribute.uri || null, attribute.name, attribute.value);
    }
    bounds.enter();
    parent = add(element);
  });
  parser.on('closetag', () => {
    bounds.leave();
    parent = parent.parentNode as Node;
  });
  parser.on('text', addText);
  parser.on('cdata', (data) => add(document.createCDATASection(data)));
  parser.on('comment', (data) => add(document.createComment(data)));
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '').slice(0, 200);
    throw new InputError(`The XML is malformed at line ${parser.line}, column ${parser.column || 1}: ${cause}`);
  });
  // Many feeds start with blank lines. Moving them behind the declaration keeps the line numbers.
  parser.write(text.replace(/^(\s+)(<\?xml [^>]*>)/, '$2$1')).close();
  return document;
}

export function readXml(text: string, url: string | undefined): Page {
  const page = fromDocument(parseXml(text), { url });
  return { ...page, dom: { ...page.dom, evaluate: evaluatorFor(page) } };
}
