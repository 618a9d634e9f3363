// The one way to ask the worker anything. Every request is safe to repeat, so when the worker stops or the
// page is cached, those with no answer yet are sent again, in order, on a new port.

import { CANCELLED, CRASHED, UPDATED } from "../generated/contract";
import type { Answer, MessageOf, Question, ReplyTo, Requests } from "./protocol";

const TRIES = 4;

const waiting = new Map<number, { question: Question; tries: number; resolve(answer: unknown): void }>();
let port: chrome.runtime.Port | undefined;
let lastId = 0;

/** True in a content script that has outlived its extension. */
export const isOrphan = (): boolean => !chrome.runtime?.id;

const receive = ({ id, answer }: Answer) => waiting.get(id)?.resolve(answer);

function post(question: Question): void {
  try {
    port?.postMessage(question);
  } catch {
    reconnect();
  }
  connect();
}

function connect(): void {
  if (port) return;
  for (const each of waiting.values()) {
    if (isOrphan()) each.resolve(UPDATED);
    else if (++each.tries > TRIES) each.resolve(CRASHED);
    else {
      if (!port) {
        port = chrome.runtime.connect();
        port.onMessage.addListener(receive);
        port.onDisconnect.addListener(reconnect);
      }
      port.postMessage(each.question);
    }
  }
}

/** Also for a restored page, which is not told that its port has closed. */
export function reconnect(): void {
  void chrome.runtime?.lastError;
  if (!isOrphan()) port?.disconnect();
  port = undefined;
  // A worker that is still stopping would close the next port too: wait 0.1, 0.4, then 1.6 seconds.
  const [oldest] = waiting.values();
  if (oldest) setTimeout(connect, 25 * 4 ** (oldest.tries % TRIES));
}

/** Sends at once, so a user's gesture goes with it. It never rejects. */
export function ask<T extends keyof Requests>(
  type: T,
  message: MessageOf<T>,
  signal?: AbortSignal,
): Promise<ReplyTo<T>> {
  const id = ++lastId;
  const question = { id, type, message };
  const { promise, resolve } = Promise.withResolvers<ReplyTo<T>>();
  const cancel = () => {
    if (port) post({ id });
    resolve(CANCELLED);
  };
  waiting.set(id, { question, tries: 0, resolve });
  // Most pages ask nothing else, and a port costs them more than one message.
  if (type === "check" && !isOrphan()) chrome.runtime.sendMessage(question).then(receive).catch(reconnect);
  else post(question);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  return promise.finally(() => {
    waiting.delete(id);
    signal?.removeEventListener("abort", cancel);
  });
}

/** A content script's own console is the page's, so the cause goes to the worker's. */
export const reportCrash = (error: unknown): void =>
  void ask("crash", { cause: `${(error as Error | undefined)?.stack ?? error}` });
