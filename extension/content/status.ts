// What is really happening in this tab, for the popup. Kept in memory only.

import { isFromTheStart } from "../shared/document";
import { isFailure } from "../shared/failure";
import type { CallRecord, Host, TabStatus, ToolReport } from "../shared/protocol";

const RECENT_CALLS = 20;
const RECORD = Symbol.for("faf-webmcp/record");

const calls: CallRecord[] = [];
const watchers = new Set<chrome.runtime.Port>();
let report: ToolReport | undefined;

function tellWatchers(): void {
  if (report) for (const port of watchers) port.postMessage({ ...report, calls } satisfies TabStatus);
}

export const isLive = (): boolean => !!report?.live.length;

export function publish(next: ToolReport): void {
  report = next;
  tellWatchers();
}

/** A frame's calls go in the top frame's list, through the isolated world that they share. */
export function recordCall(tool: string, result: object, host: Host, started: number): void {
  const outcome = isFailure(result) ? result.error : "ok";
  const record: CallRecord = { tool, outcome, host, at: Date.now(), ms: performance.now() - started };
  Reflect.get((top as Window).document, RECORD)?.(record);
}

/** `recheck` gives a refused page another try when the popup opens. */
export function serveStatus(recheck?: () => void): void {
  Reflect.set(document, RECORD, (record: CallRecord) => {
    if (calls.unshift(record) > RECENT_CALLS) calls.pop();
    tellWatchers();
  });
  chrome.runtime.onConnect.addListener((port) => {
    watchers.add(port);
    port.onDisconnect.addListener(() => watchers.delete(port));
    tellWatchers();
    if (report?.refusal) recheck?.();
  });
  // A popup that is open has found nobody here so far.
  if (!isFromTheStart()) chrome.runtime.sendMessage("arrived").catch(() => {});
}
