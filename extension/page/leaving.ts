// Chromium 156 crashes, with all its tabs, if a page that has any tool calls `getTools()` while it gives way
// to another site. Ours are what give most pages a tool, so such a call waits, be it ours or the page's.

import { keptOn, onWindow } from "../shared/document";
import { hear, tell } from "../shared/worlds";

/** Kept on the top document, since its frames are not told that they are leaving with it. */
const swapsOf = (page: Window) => keptOn(page, "swaps", (): PageSwapEvent[] => []);

/** Pending from when the page is left until it is shown again, if it ever is. */
export function untilShownAgain(): Promise<unknown> | undefined {
  const page = top ?? window;
  // A view transition stays on the site, and can be cancelled.
  if (swapsOf(page).every(({ viewTransition }) => viewTransition)) return;
  return new Promise((resolve) => page.document.addEventListener("resume", resolve, { once: true }));
}

export function watchLeaving(): void {
  if (window !== top) return;
  const swaps = swapsOf(window);
  // This comes before `pagehide`. Every page pays for it, and a built-in function needs no compiling.
  onWindow("pageswap", swaps.push.bind(swaps));
  onWindow("resume", ({ isTrusted }) => isTrusted && swaps.splice(0));
  hear("is-leaving", () => !!untilShownAgain()?.then(() => tell("review", null)));
}
