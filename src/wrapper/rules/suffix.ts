import { aroundNumber } from '../../text/around-number.ts';
import { type RuleKind, textKey } from './kind.ts';

export const suffix: RuleKind<{ text: string }> = {
  title: 'Ends with',
  keys: { text: textKey('Text') },
  describe: ({ text }) => `ends with “${text}”`,
  check: (rule, { text }) => text.endsWith(rule.text),
  suggest({ text }) {
    const { after } = aroundNumber(text);
    return after ? { text: after } : undefined;
  },
};
