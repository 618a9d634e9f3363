// What is really happening in this tab, for the toolbar and the popup. Kept in memory only.

import { ask, isOrphan } from "../shared/channel";
import { isFailure } from "../shared/failure";
import type { CallRecord, Host, Offer, TabStatus } from "../shared/protocol";
import { mode } from "./document";

const RECENT_CALLS = 20;
const RECORD = Symbol.for("faf-webmcp/record");

const calls: CallRecord[] = [];
const watchers = new Set<chrome.runtime.Port>();
let offer: Offer | undefined;

function tellWatchers(): void {
  if (!offer) return;
  for (const port of watchers) {
    port.postMessage({
      ...offer,
      mode: mode(),
      calls,
    } satisfies TabStatus);
  }
}

/** With no argument, says the same again: Chrome clears the badge when a page is restored or activated. */
export function publish(next?: Offer): void {
  const isNews = !next || next.live.length !== offer?.live.length;
  offer = next ?? offer;
  if (!offer || window !== top || isOrphan()) return;
  if (isNews) ask("live", { tools: offer.live.length });
  tellWatchers();
}

/** A frame's calls go in the top frame's list, through the isolated world that they share. */
export function recordCall(tool: string, result: object, host: Host, started: number): void {
  const outcome = isFailure(result) ? result.error : "ok";
  const record: CallRecord = { tool, outcome, host, at: Date.now(), ms: performance.now() - started };
  Reflect.get((top as Window).document, RECORD)?.(record);
}

export function serveStatus(recheck?: () => void): void {
  Reflect.set(document, RECORD, (record: CallRecord) => {
    if (calls.unshift(record) > RECENT_CALLS) calls.pop();
    tellWatchers();
  });
  chrome.runtime.onConnect.addListener((port) => {
    watchers.add(port);
    port.onDisconnect.addListener(() => watchers.delete(port));
    tellWatchers();
    if (offer?.refusal) recheck?.();
  });
}
