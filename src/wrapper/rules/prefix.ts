import { aroundNumber } from '../../text/around-number.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import { type RuleKind, textKey } from './kind.ts';

export const prefix: RuleKind<{ text: string }> = {
  title: 'Starts with',
  keys: { text: textKey('Text') },
  describe: ({ text }) => `starts with “${text}”`,
  check: (rule, { text }) => text.startsWith(rule.text),
  suggest({ text }) {
    const start = inlineCaption(text) ?? aroundNumber(text).before;
    return start ? { text: start } : undefined;
  },
};
