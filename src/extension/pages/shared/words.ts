import { count } from '../../../text/phrases.ts';

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const needAttention = (slots: number): string =>
  `${count(slots, 'slot')} ${slots === 1 ? 'needs' : 'need'} attention`;
