// Takes a call to the module: in this page where its CSP allows and no request is needed, else in the worker.

import { CRASHED, UPDATED } from "../shared/failure";
import { type Packed, pack } from "../shared/pack";
import type { CallReply, CallRequest, Host } from "../shared/protocol";

type Engine = typeof import("./engine");

export const isOrphan = (): boolean => !chrome.runtime?.id;

let engine: Promise<Engine | undefined> | undefined;

async function loadEngine(): Promise<Engine> {
  const compiled = WebAssembly.compileStreaming(fetch(chrome.runtime.getURL("faf.wasm")));
  const [module]: [Engine, unknown] = await Promise.all([
    import(chrome.runtime.getURL("engine.js")),
    compiled,
  ]);
  await module.load(compiled);
  return module;
}

interface Waiting {
  request: CallRequest;
  resolve(result: object): void;
  resent?: boolean;
}

const waiting = new Map<number, Waiting>();
let port: chrome.runtime.Port | undefined;
let lastId = 0;

function post(request: CallRequest): void {
  try {
    if (!port) {
      port = chrome.runtime.connect();
      port.onMessage.addListener(({ id, result }: CallReply) => waiting.get(id)?.resolve(result));
      port.onDisconnect.addListener(closePort);
    }
    port.postMessage(request);
  } catch {
    closePort();
  }
}

/** The tools only read, so a call that the worker's death cut short is safe to send once more. */
export function closePort(): void {
  void chrome.runtime?.lastError;
  if (!isOrphan()) port?.disconnect();
  port = undefined;
  for (const call of [...waiting.values()]) {
    if (call.resent || isOrphan()) call.resolve(isOrphan() ? UPDATED : CRASHED);
    else {
      call.resent = true;
      post(call.request);
    }
  }
}

function callWorker(
  tool: string,
  input: Packed,
  session: AbortSignal,
  signal?: AbortSignal,
): Promise<object> {
  const id = ++lastId;
  const request = { id, tool, input, page: top?.location.href };
  const { promise, resolve } = Promise.withResolvers<object>();
  const cancel = () => {
    post({ id });
    if (session.aborted) resolve(session.reason);
  };
  waiting.set(id, { request, resolve });
  post(request);
  for (const source of [session, signal]) source?.addEventListener("abort", cancel);
  if (session.aborted || signal?.aborted) cancel();
  return promise.finally(() => {
    waiting.delete(id);
    for (const source of [session, signal]) source?.removeEventListener("abort", cancel);
  });
}

export async function callTool(
  tool: string,
  value: unknown,
  mayCompile: boolean | undefined,
  session: AbortSignal,
  signal?: AbortSignal,
): Promise<[Host, object]> {
  const input = pack(value);
  // A policy in a `<meta>` tag is not in the headers. One that was removed still applies, and makes this fail.
  engine ??=
    mayCompile && !document.querySelector("meta[http-equiv=content-security-policy i]")
      ? loadEngine().catch(() => undefined)
      : Promise.resolve(undefined);
  try {
    const next = (await engine)?.step(tool, input);
    if (next && !Array.isArray(next)) return ["page", next];
  } catch {
    return ["page", CRASHED];
  }
  return ["worker", await callWorker(tool, input, session, signal)];
}
