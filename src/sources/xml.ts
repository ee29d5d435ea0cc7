import { defaultTreeAdapter as nodes, type DefaultTreeAdapterTypes as Parsed } from 'parse5';
import { SaxesParser } from 'saxes';
import { InputError } from '../common/errors.ts';
import type { Page } from '../page/page.ts';
import { XML_CUES } from '../page/page.ts';
import { LIMITS } from '../wrapper/index.ts';
import { Bounds, checkSize } from './bounds.ts';
import { mendedFeed } from './feed.ts';
import { addAttribute, type ParsedTree, pageOf } from './parsed-tree.ts';

const ENTITY = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?/g;
const CHARACTER = /&#(x[0-9a-f]{1,5}|[0-9]{1,6});/gi;

class Malformed extends InputError {}

/** Defines the entities that stand for plain text. Using any other, external or nested, is an error. */
function declareEntities(parser: SaxesParser<{ xmlns: true }>, doctype: string): void {
  let length = 0;
  function count(text: string): string {
    length += text.length;
    if (length > LIMITS.entityText) {
      throw new InputError(`The entities are over the limit of ${LIMITS.entityText} characters.`);
    }
    return text;
  }
  for (const [declaration, name = '', doubleQuoted, literal = doubleQuoted] of doctype.matchAll(ENTITY)) {
    count(declaration);
    if (name in parser.ENTITIES) continue;
    const value = literal?.replace(CHARACTER, (_, code) => String.fromCodePoint(Number(`0${code}`)));
    const get = (): string => {
      if (value === undefined || /[<&]/.test(value)) {
        const kind = value === undefined ? 'is external' : 'holds markup or other entities';
        throw new InputError(
          `The entity &${name}; at line ${parser.line}, column ${parser.column} ${kind}. Only plain text is expanded.`,
        );
      }
      return count(value);
    };
    Object.defineProperty(parser.ENTITIES, name, { get });
  }
}

/** xmldom's own parser lets some malformed XML through, misplaces errors and cannot be stopped at a limit. */
function parseXml(text: string): Parsed.Document {
  checkSize(text.length, LIMITS.textLength, 'XML');
  const document = nodes.createDocument();
  const parser = new SaxesParser({ xmlns: true });
  const bounds = new Bounds();
  let parent: Parsed.ParentNode = document;

  function addText(data: string): void {
    if (parent !== document) nodes.appendChild(parent, nodes.createTextNode(data));
  }

  parser.on('doctype', (doctype) => declareEntities(parser, doctype));
  parser.on('attribute', () => bounds.add());
  parser.on('opentag', ({ uri, name, attributes }) => {
    bounds.add();
    bounds.enter();
    const attrs = Object.values(attributes).map(({ name, value, uri }) => ({ name, value, namespace: uri }));
    if (attrs.length > LIMITS.xmlAttributes) {
      throw new InputError(
        `The element at line ${parser.line} is over the limit of ${LIMITS.xmlAttributes} attributes.`,
      );
    }
    const element = nodes.createElement(name, uri as Parsed.Element['namespaceURI'], attrs);
    nodes.appendChild(parent, element);
    parent = element;
  });
  parser.on('closetag', () => {
    bounds.leave();
    parent = (parent as Parsed.Element).parentNode as Parsed.ParentNode;
  });
  parser.on('text', addText);
  parser.on('cdata', (data) => {
    bounds.add();
    addText(data);
  });
  parser.on('comment', (data) => {
    bounds.add();
    nodes.appendChild(parent, nodes.createCommentNode(data));
  });
  parser.on('processinginstruction', () => bounds.add());
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '').slice(0, 200);
    throw new Malformed(`The XML is malformed at line ${parser.line}, column ${parser.column || 1}: ${cause}`);
  });
  // Many feeds start with blank lines. Moving them behind the declaration keeps the line numbers.
  parser.write(text.replace(/^(\s+)(<\?xml [^>]*>)/, '$2$1')).close();
  return document;
}

/** Publishers break their feeds in ways that feed readers forgive. If that does not help, the first error stands. */
function parseForgiving(text: string): Parsed.Document {
  try {
    return parseXml(text);
  } catch (error) {
    const mended = error instanceof Malformed && mendedFeed(text);
    if (!mended) throw error;
    try {
      return parseXml(mended);
    } catch (later) {
      throw later instanceof Malformed ? error : later;
    }
  }
}

const xmlTree: ParsedTree = {
  cues: XML_CUES,
  tag: (node) => ('tagName' in node || node.nodeName === '#text' ? node.nodeName : undefined),
  isForeign: (element) => Boolean((element as Parsed.Element).namespaceURI),
  attributes: (element) => (element as Parsed.Element).attrs,
  children: (node) => (node as Parsed.ParentNode).childNodes,
  data: (text) => (text as Parsed.TextNode).value,
  inner: () => undefined,
  copyElement(document, { namespaceURI, tagName, attrs }) {
    const element = document.createElementNS(namespaceURI || null, tagName);
    for (const { namespace, name, value } of attrs)
      addAttribute(element, document.createAttributeNS(namespace || null, name), value);
    return element;
  },
};

export const readXml = (text: string, url: string | undefined): Page =>
  pageOf(parseForgiving(text), xmlTree, 'xml', url);
