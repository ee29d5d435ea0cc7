import { DOMParser, type ParseError } from '@xmldom/xmldom';
import { fromDocument, type Page } from '../engine/index.ts';
import { InputError } from '../model/index.ts';
import { evaluatorFor } from './evaluate.ts';

function parseXml(text: string): Document {
  let cause = '';
  const parser = new DOMParser({
    onError(_level, message) {
      cause ||= message;
      throw new Error(message);
    },
  });
  try {
    return parser.parseFromString(text, 'application/xml') as unknown as Document;
  } catch (error) {
    const { lineNumber = 1, columnNumber = 1 } = (error as ParseError).locator ?? {};
    throw new InputError(`The XML is malformed at line ${lineNumber}, column ${columnNumber}: ${cause.slice(0, 200)}`);
  }
}

export function readXml(text: string, url: string | undefined): Page {
  const page = fromDocument(parseXml(text), { url });
  return { ...page, dom: { ...page.dom, evaluate: evaluatorFor(page) } };
}
