// Makes the requests that Rust asks for, and reports what happened. Rust decides what that means.

import {
  ENDPOINT_HOST,
  type Fault,
  type FetchRequest,
  type FetchResponse,
  TIMEOUT_MS,
} from "../generated/contract";

/** A local folder that a person has opened. */
export interface Folder {
  name: string;
  /** Every file in it, from its root. Absent if there are too many to list. */
  paths?: string[];
  read(path: string): Promise<Blob | undefined>;
}

export interface Route {
  /** The document that makes the requests `via: "page"`. */
  target?: chrome.scripting.InjectionTarget;
  folder?: Folder;
  signal?: AbortSignal;
}

interface Answer {
  request: FetchRequest;
  response: FetchResponse;
  text?: string;
}

type Send = (url: string, options: RequestInit) => Promise<Response>;

/** Also sent to the page as source text, so it uses nothing outside. An event named `cancel` ends it. */
function transfer(
  requests: FetchRequest[],
  cancel: string,
  timeout: number,
  send: Send = fetch,
): Promise<Answer[]> {
  async function answer(request: FetchRequest): Promise<Answer> {
    const { url, via, wanted, redirects } = request;
    const response: FetchResponse = { status: 0 };
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort("timeout"), timeout);
    performance.addEventListener(cancel, () => controller.abort("cancelled"), { signal: controller.signal });
    const isJson = via === "page" && (wanted === "lookup" || wanted === "listing");
    const ask = (redirect: RequestRedirect) =>
      send(url, {
        method: wanted === "existence" ? "HEAD" : "GET",
        headers: isJson ? { accept: "application/json", "x-requested-with": "XMLHttpRequest" } : {},
        mode: via === "page" && redirects !== "any_origin" ? "same-origin" : "cors",
        credentials: via === "page" ? "same-origin" : "omit",
        referrerPolicy: "no-referrer",
        cache: "no-store",
        signal: controller.signal,
        redirect,
      });
    let fault: Fault = "network";
    try {
      // A refused redirect and a dead network throw alike. Asking again without following tells them apart.
      const got = await (redirects === "refuse" ? ask("manual") : ask("follow").catch(() => ask("manual")));
      if (got.type === "opaqueredirect") return { request, response: { status: 0, fault: "redirect" } };
      response.status = got.status;
      response.redirected_to = got.redirected ? got.url.split("?")[0] : undefined;
      response.content_type = got.headers.get("content-type") ?? undefined;
      response.retry_after = got.headers.get("retry-after") ?? undefined;
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      let bytes = 0;
      for await (const chunk of (got.ok && got.body) || []) {
        bytes += chunk.length;
        if (bytes > request.max_bytes) return { request, response: { ...response, fault: "too_large" } };
        chunks.push(chunk);
      }
      const body = await new Blob(chunks).arrayBuffer();
      fault = "not_utf8";
      return {
        request,
        response,
        text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(body),
      };
    } catch {
      return { request, response: { ...response, fault: controller.signal.reason ?? fault } };
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }
  return Promise.all(requests.map(answer));
}

/** Runs a function in a page's isolated world. Undefined if the page is gone or out of reach. */
export async function inPage<A extends unknown[], R>(
  target: chrome.scripting.InjectionTarget,
  func: (...args: A) => R,
  ...args: A
) {
  const results = await chrome.scripting
    .executeScript({ target, func, args, injectImmediately: true })
    .catch(() => []);
  return (results[0]?.result ?? undefined) as Awaited<R> | undefined;
}

/** The empty address stands for the folder's listing. */
const fromFolder =
  (folder?: Folder): Send =>
  async (url) => {
    const body = url ? await folder?.read(decodeURIComponent(url)) : JSON.stringify(folder?.paths);
    return new Response(body, { status: body ? 200 : 404, headers: { "content-type": "text/plain" } });
  };

export async function makeRequests(
  wanted: FetchRequest[],
  { target, folder, signal }: Route,
): Promise<Answer[]> {
  const { page = [], worker = [], folder: local = [] } = Object.groupBy(wanted, ({ via }) => via);
  // The rule that stops a redirect to an endpoint works only while Chrome grants us that host.
  const mayFollow =
    !worker.length || (await chrome.permissions.contains({ origins: [`https://${ENDPOINT_HOST}/*`] }));
  const fromWorker: Send = (url, options) =>
    fetch(url, mayFollow ? options : { ...options, redirect: "manual" });
  const cancel = crypto.randomUUID();
  const announce = (name: string) => void performance.dispatchEvent(new Event(name));
  const abort = () => {
    announce(cancel);
    if (target && page.length) inPage(target, announce, cancel);
  };
  if (signal?.aborted) return [];
  signal?.addEventListener("abort", abort);
  const answers = await Promise.all([
    transfer(worker, cancel, TIMEOUT_MS, fromWorker),
    transfer(local, cancel, TIMEOUT_MS, fromFolder(folder)),
    target && page.length ? inPage(target, transfer, page, cancel, TIMEOUT_MS) : [],
  ]);
  signal?.removeEventListener("abort", abort);
  return answers.flatMap(
    (some) => some ?? page.map((request) => ({ request, response: { status: 0, fault: "network" } })),
  );
}
