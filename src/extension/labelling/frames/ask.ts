import type { ReplyOf, RequestOf } from '../../protocol/channel.ts';
import { INSPECTOR_MESSAGES } from './inspector.ts';
import type { LABELLER_MESSAGES } from './messages.ts';

type Messages = typeof INSPECTOR_MESSAGES & typeof LABELLER_MESSAGES;

/** Asks one document's inspector and labeller, whether it is this one or in another frame. */
export type Ask = <Type extends keyof Messages>(
  type: Type,
  request: RequestOf<Messages[Type]>,
) => Promise<ReplyOf<Messages[Type]>>;

export function askOver(send: (type: string, request: unknown) => unknown): Ask {
  return (async (type, request) =>
    type in INSPECTOR_MESSAGES ? send(type, request) : send('label', { type, request })) as Ask;
}
