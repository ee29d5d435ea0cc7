import { FORMATS, type Format, formatOf, hasFormat } from '../../text/formats.ts';
import { choiceKey, type RuleKind } from './kind.ts';

export const FORMAT_WORDS = {
  email: 'an e-mail address',
  url: 'a URL',
  price: 'a price',
  date: 'a date',
  number: 'a number',
};

export const format: RuleKind<{ format: Format }> = {
  title: 'Format',
  keys: { format: choiceKey('Format', Object.keys(FORMATS) as Format[]) },
  describe: (rule) => `is ${FORMAT_WORDS[rule.format]}`,
  check: (rule, { text }) => hasFormat(text, rule.format),
  suggest({ text }) {
    const found = formatOf(text);
    return found && { format: found };
  },
};
