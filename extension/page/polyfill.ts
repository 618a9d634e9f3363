// Injected into the page's own world where the browser has no WebMCP, once the page's policy is known.

import { initializeWebMCPPolyfill } from "@mcp-b/webmcp-polyfill";
import { UPDATED } from "../shared/failure";
import type { Execute } from "../shared/protocol";
import { baseContext, offerTools } from "../shared/registrar";
import { on, send } from "../shared/signals";

const listening = new AbortController();
const offered = new AbortController();
const waiting = new Map<number, (result: object) => void>();

const execute: Execute = (tool, input) =>
  new Promise((resolve) => {
    // Not a counter: an answer meant for an earlier copy of this script must match nothing here.
    const id = Math.random();
    waiting.set(id, resolve);
    send("call", { id, tool, input });
  });

function answer(id: number, result: object): void {
  waiting.get(id)?.(result);
  waiting.delete(id);
}

send("withdraw", UPDATED);
on("result", ({ id, result }) => answer(id, result), listening.signal);
on(
  "offer",
  (descriptors) => {
    // This does nothing where the page has brought its own.
    initializeWebMCPPolyfill();
    send("attach", null);
    const context = baseContext();
    if (context) offerTools(context, descriptors, execute, (offer) => send("offered", offer), offered.signal);
  },
  listening.signal,
);
on(
  "withdraw",
  (reason) => {
    listening.abort();
    // The polyfill throws at the caller of a tool that is withdrawn, so calls in flight are answered first.
    if (waiting.size) setTimeout(() => offered.abort());
    else offered.abort();
    for (const id of waiting.keys()) answer(id, reason);
  },
  listening.signal,
);
send("ready", null);
