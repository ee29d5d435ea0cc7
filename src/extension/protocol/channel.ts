import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import { parsePlainly } from './parse.ts';

/** A request's schema, and the type of its reply. */
export interface Message<Request, Reply> {
  schema: v.GenericSchema<unknown, Request>;
  reply?: Reply;
}

export type Messages = Record<string, Message<unknown, unknown>>;
export type RequestOf<M> = M extends Message<infer Request, unknown> ? Request : never;
export type ReplyOf<M> = M extends Message<unknown, infer Reply> ? Reply : never;
export type Sender = Runtime.MessageSender;
export type Handlers<All extends Messages> = {
  [Type in keyof All]: (
    request: RequestOf<All[Type]>,
    sender: Sender,
  ) => ReplyOf<All[Type]> | Promise<ReplyOf<All[Type]>>;
};

/** `message({ id: v.string() }).gives<Saved>()`. A message that gives nothing is `gives<void>()`. */
export function message<Entries extends v.ObjectEntries>(entries: Entries) {
  const schema = v.object(entries);
  return { gives: <Reply>(): Message<v.InferOutput<typeof schema>, Reply> => ({ schema }) };
}

/** Nobody answered: the worker stopped, the page went away, or an update orphaned this script. */
export class UnreachableError extends Error {
  override name = 'UnreachableError';
}

type Receiver = 'background' | 'page';
type Answer = { value?: unknown } | { error: string };

export interface Envelope {
  to: Receiver;
  type: string;
  request: unknown;
}

const EnvelopeSchema = v.object({ to: v.string(), type: v.string(), request: v.unknown() });

/** Unwraps an answer. Every error's message is fit to show to the user. */
export async function answerOf<Reply>(send: () => Promise<unknown>, unreachable: string): Promise<Reply> {
  let answer: Answer | undefined;
  try {
    answer = (await send()) as Answer | undefined;
  } catch (cause) {
    throw new UnreachableError(unreachable, { cause });
  }
  if (!answer) throw new UnreachableError(unreachable);
  if ('error' in answer) throw new Error(answer.error);
  return answer.value as Reply;
}

/** A request, once it has passed its message's schema. */
export function parseRequest(messages: Messages, type: string, request: unknown): unknown {
  const schema = Object.hasOwn(messages, type) && messages[type]?.schema;
  if (!schema) throw new Error(`Limpet has no message named "${type}".`);
  return parsePlainly(schema, request);
}

/** Answers the messages addressed to `receiver`, each checked against its schema. `admit` throws to refuse one. */
export function serve<All extends Messages>(
  receiver: Receiver,
  messages: All,
  handlers: Handlers<All>,
  admit?: (type: string, sender: Sender) => void,
): void {
  async function answer(type: string, request: unknown, sender: Sender): Promise<Answer> {
    try {
      admit?.(type, sender);
      const parsed = parseRequest(messages, type, request);
      return { value: await handlers[type]?.(parsed as never, sender) };
    } catch (error) {
      return { error: (error as Error).message };
    }
  }

  const listener = (data: unknown, sender: Sender): Promise<Answer> | undefined =>
    v.is(EnvelopeSchema, data) && data.to === receiver ? answer(data.type, data.request, sender) : undefined;
  browser.runtime.onMessage.addListener(listener);
}
