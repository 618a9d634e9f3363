// The isolated world's side of the polyfill, which has to live in the page's own world.

import { DESCRIPTORS, TOOL_NAMES } from "../generated/contract";
import { ask, type Execute, type Offer } from "../shared/protocol";
import { on, send } from "../shared/signals";
import { insist } from "./insist";

/** The page can forge any signal, so nothing but our own names is taken from one. */
const ourNames = (names: string[]) => TOOL_NAMES.filter((name) => names.includes(name));

export async function offerThroughPolyfill(
  execute: Execute,
  report: (offer: Offer) => void,
  until: AbortSignal,
): Promise<void> {
  let arrived = false;
  on(
    "ready",
    () => {
      arrived = true;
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
  await insist(async () => arrived || until.aborted || ask("polyfill", {}));
}
