// The isolated world's half of `page/polyfill.ts`: it starts that script, and answers its calls.

import { TOOL_NAMES } from "../generated/contract";
import { loadOf, onWindow } from "../shared/document";
import type { Execute, ToolReport } from "../shared/protocol";
import { hear, tell } from "../shared/worlds";

/** The page can forge any event, so nothing but our own names is taken from one. */
const ourNames = (names: string[]) => TOOL_NAMES.filter((name) => names.includes(name));

/** By then the page's own scripts have started as they would without us, with their own polyfill if any. */
const pageHasStarted = () =>
  new Promise((resolve) => {
    if (document.readyState === "complete" || loadOf(window)?.domContentLoadedEventStart)
      return resolve(null);
    onWindow("DOMContentLoaded", resolve);
    // A page that is stopped fires only this.
    document.addEventListener("readystatechange", () => document.readyState === "complete" && resolve(null));
  });

export async function relay(
  inject: (until: AbortSignal) => Promise<unknown>,
  execute: Execute,
  report: (report: ToolReport) => void,
  until: AbortSignal,
): Promise<void> {
  const loaded = new AbortController();
  const start = () => {
    loaded.abort();
    tell("register", null);
  };
  const answer = async ({ id, tool, input }: { id: number; tool: string; input: unknown }) =>
    TOOL_NAMES.includes(tool) && tell("result", { id, result: await execute(tool, input) });
  hear("polyfill-loaded", start, until);
  hear(
    "report",
    (got) => report({ ...got, live: ourNames(got.live), yielded: ourNames(got.yielded) }),
    until,
  );
  hear("call", answer, until);
  until.addEventListener("abort", () => tell("withdraw", until.reason));
  await pageHasStarted();
  // Ended once the script is there: sent again, it would replace one that is already answering calls.
  const outcome = until.aborted || (await inject(loaded.signal));
  if (!loaded.signal.aborted && !until.aborted) throw new Error(`No polyfill: ${JSON.stringify(outcome)}`);
}
