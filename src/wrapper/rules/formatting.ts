import { choiceKey, type RuleKind, STYLES } from './kind.ts';

const WORDS = { heading: 'a heading', bold: 'bold', link: 'a link' };

export const formatting: RuleKind<{ style: (typeof STYLES)[number] }> = {
  title: 'Formatting',
  keys: { style: choiceKey('Style', STYLES) },
  describe: ({ style }) => `is ${WORDS[style]}`,
  check: ({ style }, { hasStyle }) => hasStyle(style),
  suggest({ hasStyle }) {
    const style = STYLES.find(hasStyle);
    return style && { style };
  },
};
