// Keeps one document's tools in step with the user's list.

import { DESCRIPTORS, type Failure, type Permits } from "../generated/contract";
import { ask, isOrphan, reconnect } from "../shared/channel";
import { CRASHED, isFailure, SWITCHED_OFF, UPDATED } from "../shared/failure";
import type { Execute, Refusal, TabMessage } from "../shared/protocol";
import { baseContext, offerTools } from "../shared/registrar";
import { on, onWindow, send } from "../shared/signals";
import { describeDocument, mode } from "./document";
import { callTool } from "./hosts";
import { watchPresence, whenShown } from "./presence";
import { publish, recordCall } from "./status";

let offered: AbortController | undefined;
let permits: Permits | undefined;
/** The latest question to the worker. No call is answered before it is. */
let checking: Promise<void> | undefined;
let asking: Promise<unknown> | undefined;
let checks = 0;
let enabled = false;

const execute: Execute = async (tool, input, signal) => {
  const started = performance.now();
  await checking;
  const session = offered?.signal;
  if (isOrphan()) return withdraw(UPDATED);
  if (!enabled || !session) return SWITCHED_OFF;
  const [host, result] = await callTool(tool, input, permits?.wasm, session, signal);
  recordCall(tool, result, host, started);
  return result;
};

function offer(): void {
  if (offered) return;
  offered = new AbortController();
  const context = baseContext();
  if (context) {
    send("attach", null);
    offerTools(context, DESCRIPTORS, execute, publish, offered.signal, whenShown);
  } else bridge.relay((until) => ask("polyfill", {}, until), execute, publish, offered.signal).catch(fail);
}

function withdraw(reason: Failure, refusal?: Refusal): Failure {
  offered?.abort(reason);
  offered = undefined;
  publish({ live: [], yielded: [], refusal });
  return reason;
}

/** Leaves the next check to start afresh. */
function fail(): void {
  withdraw(isOrphan() ? UPDATED : CRASHED, "failed");
}

async function check(): Promise<void> {
  const mine = ++checks;
  // Reading the headers may take a request, which one check makes for all.
  if (!permits && asking) await asking;
  if (mine !== checks) return checking;
  const question = ask("admit", { document: permits ? undefined : describeDocument() });
  asking = question;
  const answer = await question;
  if (isFailure(answer)) return fail();
  permits ??= answer.permits;
  const allowed =
    answer.enabled && (mode() === "native" || (permits && (await bridge.inheritPolicy(permits.tools))));
  if (mine !== checks) return checking;
  enabled = answer.enabled;
  if (allowed) {
    offer();
    if (mine > 1) publish();
  } else withdraw(SWITCHED_OFF, enabled ? (allowed === false ? "policy" : "headers-unknown") : undefined);
}

function recheck(): void {
  checking = check().catch(fail);
}

function resume(): void {
  reconnect();
  recheck();
}

/** Returns the way to ask the worker again, or nothing in a frame that needs no tools of its own. */
export function startSession(): (() => void) | undefined {
  if (mode() === "native") {
    // Same-origin frames already see the top frame's tools.
    if (window !== top) return;
    watchPresence();
    // Chrome runs us this early only on listed sites, so the page's first script need not wait for the worker.
    if (document.readyState === "loading") offer();
  }
  recheck();
  on("takeover", () => isOrphan() && withdraw(UPDATED));
  chrome.runtime.onMessage.addListener((message: TabMessage) => void (message === "recheck" && recheck()));
  document.addEventListener("prerenderingchange", resume);
  onWindow("pageshow", ({ persisted }) => persisted && resume());
  // The headers may have been out of reach.
  onWindow("online", () => permits || recheck());
  if (window === top) {
    const isLate = document.readyState !== "loading";
    if (isLate) ask("follow", {});
    // Said again, since the worker that heard it may have stopped.
    navigation.addEventListener("navigate", ({ destination }) => {
      if (enabled && (isLate || checks > 1) && !destination.sameDocument) ask("follow", {});
    });
  }
  return recheck;
}
