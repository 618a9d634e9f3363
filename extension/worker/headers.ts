// Gathers the response headers by which Rust judges a document: those that were seen, or else a probe's.

import {
  type DocumentFacts,
  POLICY_HEADERS,
  type Policy,
  type ResponseHead,
  TIMEOUT_MS,
} from "../generated/contract";
import { judge, judgeProbe } from "../shared/rules";
import { targetOf } from "./store";

/** Listening for closed tabs would let any site wake the worker, so old entries are pushed out instead. */
const REMEMBERED = 500;

/** By tab and frame, since a navigation's events carry no document id. */
const seen = new Map<string, ResponseHead>();

export function rememberHeaders(response: chrome.webRequest.OnHeadersReceivedDetails): undefined {
  const { tabId, frameId, url, statusCode: status, responseHeaders = [] } = response;
  const key = `${tabId}:${frameId}`;
  const policies = responseHeaders.filter(({ name }) => POLICY_HEADERS.includes(name.toLowerCase()));
  seen.delete(key);
  seen.set(key, { url, status, headers: policies.map(({ name, value = "" }) => [name, value]) });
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
    ({ status, headers }) => ({ url, status, headers: [...headers] }),
    () => null,
  );

/** Undefined where the headers are unknown. */
export async function policyOf(
  sender: chrome.runtime.MessageSender,
  document: DocumentFacts,
): Promise<Policy | undefined> {
  const origin = sender.origin as string;
  const key = `${sender.tab?.id}:${sender.frameId}`;
  let verdict = judge(origin, document, seen.get(key));
  // The frame's next page may have the same address, and come from a service worker unseen.
  if (verdict.is === "known") seen.delete(key);
  if (verdict.is === "probe") {
    const args: [string, number] = [verdict.url, TIMEOUT_MS];
    const [answer] = await chrome.scripting
      .executeScript({ target: targetOf(sender), func: probe, args, injectImmediately: true })
      .catch(() => []);
    if (answer?.result) verdict = judgeProbe(origin, document, answer.result);
  }
  return verdict.is === "known" ? verdict.policy : undefined;
}
