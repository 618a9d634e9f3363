// Makes the requests that Rust asks for, and reports what happened. Rust decides what that means.

import { ENDPOINT_HOST, type Fault, type FetchRequest, type FetchResponse } from "../generated/contract";

interface Manner {
  /** The name of the event that cancels it. */
  ticket: string;
  follow: boolean;
  cookies: boolean;
}

// `transfer` and `cancel` are also sent to content scripts as source text, so they use nothing outside.

async function transfer(request: FetchRequest, manner: Manner): Promise<FetchResponse> {
  const result: FetchResponse = { url: request.url, status: 0, headers: [], text: "" };
  const controller = new AbortController();
  const stop = (fault: Fault) => () => controller.abort(fault);
  const timer = setTimeout(stop("timeout"), request.timeout_ms);
  performance.addEventListener(manner.ticket, stop("cancelled"), { signal: controller.signal });
  const send = (redirect: RequestRedirect) =>
    fetch(request.url, {
      method: request.method,
      mode: request.via === "page" ? "same-origin" : "cors",
      credentials: manner.cookies ? "same-origin" : "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal: controller.signal,
      redirect,
    });
  let fault: Fault = "network";
  try {
    // A refused redirect and a dead network throw alike, so first learn whether there is a redirect.
    let response = await send("manual");
    if (response.type === "opaqueredirect") {
      fault = "redirect";
      if (!manner.follow) return { ...result, fault };
      response = await send("follow");
      fault = "network";
    }
    result.status = response.status;
    result.final_url = response.url || request.url;
    result.headers = [...response.headers];
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let bytes = 0;
    for await (const chunk of (response.ok && response.body) || []) {
      bytes += chunk.length;
      if (bytes > request.max_bytes) return { ...result, fault: "too_large" };
      chunks.push(chunk);
    }
    const body = await new Blob(chunks).arrayBuffer();
    fault = "not_utf8";
    return { ...result, text: new TextDecoder("utf-8", { fatal: true }).decode(body) };
  } catch {
    return { ...result, fault: controller.signal.reason ?? fault };
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

function cancel(ticket: string): void {
  performance.dispatchEvent(new Event(ticket));
}

export interface Route {
  /** The document that makes the requests `via: "page"`. */
  target?: chrome.scripting.InjectionTarget;
  signal?: AbortSignal;
  /** Only for reading a page's own headers again, which must be the ones that its user got. */
  asUser?: boolean;
}

export async function request(
  wanted: FetchRequest,
  { target, signal, asUser = false }: Route,
): Promise<FetchResponse> {
  const failed = (fault: Fault): FetchResponse => ({
    url: wanted.url,
    status: 0,
    headers: [],
    text: "",
    fault,
  });
  const inPage = wanted.via === "page" && target;
  // The rule that stops a redirect to an endpoint works only while Chrome grants us that host.
  const follow = inPage
    ? !asUser
    : await chrome.permissions.contains({ origins: [`https://${ENDPOINT_HOST}/*`] });
  if (signal?.aborted) return failed("cancelled");

  const manner = { ticket: crypto.randomUUID(), follow, cookies: asUser };
  const run = async <A extends unknown[], R>(func: (...args: A) => R, ...args: A) => {
    if (!inPage) return func(...args);
    const results = await chrome.scripting
      .executeScript({ target, func, args, injectImmediately: true })
      .catch(() => []);
    return results[0]?.result as Awaited<R> | undefined;
  };
  const { promise, resolve } = Promise.withResolvers<FetchResponse>();
  const abort = () => {
    run(cancel, manner.ticket);
    resolve(failed("cancelled"));
  };
  signal?.addEventListener("abort", abort);
  run(transfer, wanted, manner).then((response) => resolve(response ?? failed("network")));
  return promise.finally(() => signal?.removeEventListener("abort", abort));
}
