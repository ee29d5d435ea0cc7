import { InvalidArgumentError } from 'commander';

/** A slot's name, and what follows its `=`. */
export type Pair = [slot: string, value: string];

export function addPair(text: string, pairs: Pair[] = []): Pair[] {
  const [, slot = '', value = ''] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (!slot.trim() || !value.trim())
    throw new InvalidArgumentError('It must be slot=value, with the input named before the option.');
  return [...pairs, [slot.trim(), value]];
}
