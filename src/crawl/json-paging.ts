import { findJson, jsonOf, keyNear } from '../page/json.ts';
import { nodesByTag } from '../page/lookups.ts';
import { type Page, textOf } from '../page/page.ts';
import { dataOf } from '../sources/embedded.ts';
import { FAILURE_KEY } from '../text/lexicon/json-keys.ts';
import { identifierWords } from '../text/words.ts';
import { type Field, isDelivered, isJsonPath } from '../wrapper/index.ts';
import type { Control } from './controls.ts';

const LONGEST_LINE = 160;

/** A paging slot that is read from JSON, as a link that is named by its key. With no value, it is switched off. */
export function jsonControl(page: Page, next: Field | undefined): Control | undefined {
  const path = next?.path ?? (next?.status === 'uncertain' ? next.candidates[0]?.path : undefined);
  if (!next || !path || !isJsonPath(path)) return undefined;
  const data = dataOf(page);
  const [node] = findJson(data, path, data.root);
  const address = isDelivered(next) && /^https?:/.test(`${next.value}`) ? `${next.value}` : undefined;
  const label = identifierWords((node && keyNear(node)) ?? '').join(' ');
  return { path, label, address, isDisabled: Boolean(next.isNonValue), isScripted: !address };
}

/** What an answer says under a key such as `error`. Some APIs say that with status 200, beside an empty list. */
export const failuresIn = (data: Page): string[] =>
  nodesByTag(data, '#text').flatMap((node) => {
    const isSaid =
      !/^(?:false|0)$/.test(jsonOf(node).text ?? '') &&
      [node, node.parent?.parent ?? node].some((each) => FAILURE_KEY.test(keyNear(each) ?? ''));
    return isSaid ? textOf(data, node).slice(0, LONGEST_LINE) : [];
  });
