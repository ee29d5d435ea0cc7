import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { indexTree, type Tree } from '../page/build.ts';
import { ITEM, type JsonValue } from '../page/json.ts';
import { JSON_CUES, type Page } from '../page/page.ts';
import { CLASS_KEYS } from '../text/lexicon/json-keys.ts';
import { LIMITS } from '../wrapper/index.ts';
import { checkSize } from './bounds.ts';
import { parseJson } from './literals.ts';

const NONE: never[] = [];
/** The key of a record in an object that is used as a table, such as `1042` or `Product:1042`. */
const ID_KEY = /^\d+$|\d{3}|:.*\d/;
/** An object's class stands among its first members. */
const CLASS_REACH = 30;
const BRACKETS: Partial<Record<JsonValue['type'], string>> = { object: '{}', array: '[]' };

/** A scalar's text is its one child. */
function treeOf(top: JsonValue): Tree<JsonValue | string> {
  return {
    cues: JSON_CUES,
    tag(value) {
      if (typeof value === 'string') return '#text';
      const { key, type } = value;
      return value === top ? '$' : key === undefined || (type === 'object' && ID_KEY.test(key)) ? ITEM : `.${key}`;
    },
    isForeign: () => false,
    attributes(value) {
      const members = (value as JsonValue).children?.slice(0, CLASS_REACH);
      const named = members?.find(({ key }) => key !== undefined && CLASS_KEYS.includes(key));
      const name = (named?.children?.[0] ?? named)?.text;
      return name ? [{ name: 'class', value: name }] : NONE;
    },
    children(value) {
      const { children, text } = value as JsonValue;
      return children ?? (text ? [text] : NONE);
    },
    brackets: (value) => BRACKETS[(value as JsonValue).type],
    data: String,
    inner: () => undefined,
  };
}

function refuse(): never {
  throw new InputError('JSON has no elements. Name its values by a JSONPath, such as $.items[0].name.');
}

export function* jsonPage(top: JsonValue, url: string | undefined): Task<Page> {
  const index = yield* indexTree<JsonValue | string>({ type: 'null', children: [top] }, treeOf(top), 'json');
  return { ...index, url, dom: { evaluate: refuse, domOf: refuse, nodeOf: () => undefined } };
}

export function* readJson(text: string, url: string | undefined): Task<Page> {
  checkSize(text.length, LIMITS.textLength, 'JSON');
  return yield* jsonPage(yield* parseJson(text, { values: 0 }), url);
}
