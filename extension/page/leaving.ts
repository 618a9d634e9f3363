// Chromium 156 crashes, with all its tabs, if a page that has any tool calls `getTools()` while it gives way
// to another site. Ours are what give most pages a tool, so such a call waits, be it ours or the page's.

import { onWindow } from "../shared/document";
import { hear, tell } from "../shared/worlds";

const SWAPS = Symbol.for("faf-webmcp/swaps");

/** Pending from when the page is left until it is shown again, if it ever is. */
export function untilShownAgain(): Promise<unknown> | undefined {
  // Frames are not told that they are leaving with the top document.
  const page = (top ?? window).document;
  const swaps: PageSwapEvent[] | undefined = Reflect.get(page, SWAPS);
  // A view transition stays on the site, and can be cancelled.
  if (!swaps?.some(({ viewTransition }) => !viewTransition)) return;
  return new Promise((resolve) => page.addEventListener("resume", resolve, { once: true }));
}

export function watchLeaving(): void {
  if (window !== top) return;
  const swaps: PageSwapEvent[] = [];
  Reflect.set(document, SWAPS, swaps);
  // This comes before `pagehide`. Every page pays for it, and a built-in function needs no compiling.
  onWindow("pageswap", swaps.push.bind(swaps));
  onWindow("resume", ({ isTrusted }) => isTrusted && swaps.splice(0));
  hear("is-leaving", () => !!untilShownAgain()?.then(() => tell("review", null)));
}
