import { inlineCaption } from '../evidence/captions.ts';
import type { RuleKind, RuleOf } from './kind.ts';

/** The words or signs before and after a lone number, as in "SKU 1041" and "2 kg". */
const AROUND_NUMBER = /^(\D{0,15}?) ?\d[\d.,]* ?(\D{0,15})$/;

export const prefix: RuleKind<RuleOf<'prefix'>> = {
  check: (rule, { text }) => text.startsWith(rule.text),
  suggest({ text }) {
    const start = inlineCaption(text) ?? AROUND_NUMBER.exec(text)?.[1];
    return start ? { kind: 'prefix', text: start } : undefined;
  },
};

export const suffix: RuleKind<RuleOf<'suffix'>> = {
  check: (rule, { text }) => text.endsWith(rule.text),
  suggest({ text }) {
    const end = AROUND_NUMBER.exec(text)?.[2];
    return end ? { kind: 'suffix', text: end } : undefined;
  },
};
