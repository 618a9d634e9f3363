// What a document's response headers permit. A content script cannot read them, but the worker saw them.

import { type Permits, POLICY_HEADERS, TIMEOUT_MS } from "../generated/contract";
import type { DocumentFacts } from "../shared/protocol";
import { permits } from "../shared/rules";
import { targetOf } from "./store";

type Headers = [string, string][];

/** Listening for closed tabs would let any site wake the worker, so old entries are pushed out instead. */
const REMEMBERED = 500;

/** By tab and frame, since a navigation's events carry no document id. */
const seen = new Map<string, { url: string; headers: Headers }>();

const withoutFragment = (url: string) => url.split("#", 1)[0] as string;

export function rememberHeaders({
  tabId,
  frameId,
  url,
  responseHeaders = [],
}: chrome.webRequest.OnHeadersReceivedDetails): undefined {
  const key = `${tabId}:${frameId}`;
  const policies = responseHeaders.filter(({ name }) => POLICY_HEADERS.includes(name.toLowerCase()));
  seen.delete(key);
  seen.set(key, {
    url: withoutFragment(url),
    headers: policies.map(({ name, value }) => [name, value ?? ""]),
  });
  if (seen.size > REMEMBERED) seen.delete(seen.keys().next().value as string);
}

/** Runs in the page. The server takes it for the site's own request, so it must carry nothing of the user's. */
const probe = (url: string, timeout: number) =>
  fetch(url, {
    method: "HEAD",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    redirect: "error",
    cache: "no-store",
    signal: AbortSignal.timeout(timeout),
  }).then(
    ({ status, headers }) => ({ status, headers: [...headers] }),
    () => null,
  );

/** Undefined where the headers are unknown. */
export async function permitsOf(
  sender: chrome.runtime.MessageSender,
  document: DocumentFacts,
): Promise<Permits | undefined> {
  const origin = sender.origin as string;
  const url = withoutFragment(document.url);
  const record = seen.get(`${sender.tab?.id}:${sender.frameId}`);
  if (record?.url === url && !document.intercepted) return permits(origin, record.headers, document.allow);
  // Natively the browser enforces the policy, and the worker can answer whatever the CSP is.
  if (document.mode === "native") return { tools: true, wasm: false };

  const args: [string, number] = [origin + new URL(url).pathname, TIMEOUT_MS];
  const probed = await chrome.scripting
    .executeScript({ target: targetOf(sender), func: probe, args, injectImmediately: true })
    .catch(() => []);
  const { status, headers } = probed[0]?.result ?? {};
  if (!headers || !status || (status !== 200 && status !== document.status)) return undefined;
  // A second response need not carry the first one's CSP, and a wrong guess would send a report.
  return { ...permits(origin, headers, document.allow), wasm: false };
}
