import { STYLES } from '../../model/index.ts';
import { innermost } from '../page/leaves.ts';
import type { PageNode } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import type { RuleKind, RuleOf } from './kind.ts';

/** The traits of a node's text, which an element inside it may give: `<td><b>9</b></td>` is bold. */
const textTraits = (node: PageNode): number => innermost(node).traits;

export const formatting: RuleKind<RuleOf<'formatting'>> = {
  check: ({ style }, { node }) => Boolean(textTraits(node) & Trait[style]),
  suggest({ node }) {
    const style = STYLES.find((name) => textTraits(node) & Trait[name]);
    return style && { kind: 'formatting', style };
  },
};
