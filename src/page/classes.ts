import { fragility } from '../text/fragility.ts';
import { withinPage } from './derived.ts';
import type { PageNode } from './page.ts';
import { attributeOf } from './page.ts';

const CLASS_NAME = /[^ \t\r\n]+/g;

export const splitClasses = (names: string): string[] => names.match(CLASS_NAME) ?? [];
export const classesOf = (node: Pick<PageNode, 'attributes'>): string[] =>
  splitClasses(attributeOf(node, 'class') ?? '');

export const fragilityIn = withinPage((_, name: string) => fragility(name));
