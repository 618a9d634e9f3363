// The isolated world's side of the polyfill, which has to live in the page's own world.

import { DESCRIPTORS, TOOL_NAMES } from "../generated/contract";
import type { Execute, Offer } from "../shared/protocol";
import { on, send } from "../shared/signals";

/** The page can forge any signal, so nothing but our own names is taken from one. */
const ourNames = (names: string[]) => TOOL_NAMES.filter((name) => names.includes(name));

export async function relay(
  inject: (until: AbortSignal) => Promise<unknown>,
  execute: Execute,
  report: (offer: Offer) => void,
  until: AbortSignal,
): Promise<void> {
  const loaded = new AbortController();
  on(
    "ready",
    () => {
      loaded.abort();
      send("offer", DESCRIPTORS);
    },
    until,
  );
  on(
    "offered",
    ({ live, yielded, refusal }) => report({ live: ourNames(live), yielded: ourNames(yielded), refusal }),
    until,
  );
  on(
    "call",
    async ({ id, tool, input }) => {
      if (TOOL_NAMES.includes(tool)) send("result", { id, result: await execute(tool, input) });
    },
    until,
  );
  until.addEventListener("abort", () => send("withdraw", until.reason));
  // Injected again, it would replace a script that is already answering calls.
  await inject(loaded.signal);
  if (!loaded.signal.aborted && !until.aborted) throw new Error("The polyfill did not load");
}
