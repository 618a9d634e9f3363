// Makes the requests that Rust asks for, and reports what happened. Rust decides what that means.

import {
  ENDPOINT_HOST,
  type Fault,
  type FetchRequest,
  type FetchResponse,
  type Outgoing,
} from "../generated/contract";
import { inPage, type Target } from "./in-page";

type Send = (url: string, options: RequestInit) => Promise<Response>;

export interface Route {
  /** The document that makes the requests `via: "page"`. */
  target?: Target;
  /** A local folder that a person has opened. */
  folder?: { name: string; send: Send };
  signal?: AbortSignal;
}

interface Answer {
  request: FetchRequest;
  response: FetchResponse;
  /** As base64 if it has come from a page, which can send back only JSON. */
  body?: Uint8Array | string;
}

export const bodyOf = ({ body = "" }: Answer): Uint8Array =>
  typeof body === "string" ? Uint8Array.fromBase64(body) : body;

/** Makes each request from where Rust says: here, in the page, or in the local folder. */
export async function makeRequests(wanted: Outgoing[], { target, folder, signal }: Route): Promise<Answer[]> {
  const { page = [], worker = [], folder: local = [] } = Object.groupBy(wanted, ({ request }) => request.via);
  const sendHere = worker.length ? await guardedFetch() : fetch;
  if (signal?.aborted) return [];

  // A signal cannot be sent to a page, so an event with a name of its own stands in for it.
  const cancelEvent = crypto.randomUUID();
  function cancel() {
    announce(cancelEvent);
    if (target && page.length) inPage(target, announce, cancelEvent);
  }
  signal?.addEventListener("abort", cancel);
  const answers = await Promise.all([
    transfer(worker, cancelEvent, "bytes", sendHere),
    transfer(local, cancelEvent, "bytes", folder?.send),
    transferInPage(page, cancelEvent, target),
  ]);
  signal?.removeEventListener("abort", cancel);
  return answers.flat();
}

/** The rule that stops a redirect to an MCP endpoint works only while Chrome grants us that host. */
async function guardedFetch(): Promise<Send> {
  const mayFollow = await chrome.permissions.contains({ origins: [`https://${ENDPOINT_HOST}/*`] });
  return (url, options) => fetch(url, mayFollow ? options : { ...options, redirect: "manual" });
}

async function transferInPage(wanted: Outgoing[], cancelEvent: string, target?: Target): Promise<Answer[]> {
  if (!wanted.length) return [];
  const unanswered = (fault: Fault) =>
    wanted.map(({ request }) => ({ request, response: { status: 0, headers: [], fault } }));
  // A page that is frozen, or stopped at a dialog, runs no timer of its own. This one gives it a moment longer.
  const timeLeft = Math.max(...wanted.map(({ timeout_ms }) => timeout_ms)) + 500;
  const { promise: timedOut, resolve } = Promise.withResolvers<Answer[]>();
  const timer = setTimeout(() => resolve(unanswered("timeout")), timeLeft);
  const transferred = target && inPage(target, transfer, wanted, cancelEvent, "base64");
  const answers = await Promise.race([transferred, timedOut]);
  clearTimeout(timer);
  return answers ?? unanswered("network");
}

/** Also runs in a page, as source text. */
function announce(name: string): void {
  performance.dispatchEvent(new Event(name));
}

/** Also runs in a page, as source text, so it uses nothing outside itself. */
function transfer(
  wanted: Outgoing[],
  cancelEvent: string,
  form: "bytes" | "base64",
  send: Send = fetch,
): Promise<Answer[]> {
  /** A refused redirect and a dead network throw alike. Asking again without following tells them apart. */
  function ask(url: string, options: RequestInit): Promise<Response> {
    const asked = send(url, options);
    return options.redirect === "follow"
      ? asked.catch(() => send(url, { ...options, redirect: "manual" }))
      : asked;
  }

  /** Undefined once it has passed `most` bytes. */
  async function readUpTo(most: number, stream: Response["body"]): Promise<Uint8Array | undefined> {
    const chunks = [];
    let bytes = 0;
    for await (const chunk of stream ?? []) {
      bytes += chunk.length;
      if (bytes > most) return;
      chunks.push(chunk);
    }
    // A `Blob` could join them, but it would send them through the browser's main process.
    const whole = new Uint8Array(bytes);
    let filled = 0;
    for (const chunk of chunks) {
      whole.set(chunk, filled);
      filled += chunk.length;
    }
    return whole;
  }

  async function answer({ request, options, reported_headers, timeout_ms }: Outgoing): Promise<Answer> {
    const response: FetchResponse = { status: 0, headers: [] };
    const failed = (fault: Fault) => ({ request, response: { ...response, fault } });
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => controller.abort("timeout"), timeout_ms);
    performance.addEventListener(cancelEvent, () => controller.abort("cancelled"), { signal });
    try {
      const got = await ask(request.url, { ...options, signal });
      if (got.type === "opaqueredirect") return failed("redirect");
      response.status = got.status;
      response.redirected_to = got.redirected ? got.url.split("?")[0] : undefined;
      response.headers = reported_headers.map((name) => [name, got.headers.get(name) ?? ""]);
      const body = await readUpTo(request.max_bytes, got.ok ? got.body : null);
      if (!body) return failed("too_large");
      return { request, response, body: form === "base64" ? body.toBase64() : body };
    } catch {
      return failed(signal.reason ?? "network");
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }
  return Promise.all(wanted.map(answer));
}
