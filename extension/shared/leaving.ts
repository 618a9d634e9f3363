// Chromium 156 crashes, with all its tabs, if a page that has any tool calls `getTools()` while it gives way
// to another site. Ours are what give most pages a tool, so such a call waits, be it ours or the page's.

import { onWindow } from "./document";

const LEAVING = Symbol.for("faf-webmcp/leaving");

/** Kept on the top document, since its frames are not told that they are leaving with it. */
const holder = () => (top ?? window).document as { [LEAVING]?: Promise<void> };

/** Pending from when the page is left until it is shown again, if it ever is. */
export const untilShownAgain = (): Promise<void> | undefined => holder()[LEAVING];

export function watchLeaving(): void {
  if (window !== top) return;
  // This comes before `pagehide`. A view transition stays on the site, and can be cancelled.
  onWindow("pageswap", ({ viewTransition }) => {
    if (viewTransition || untilShownAgain()) return;
    holder()[LEAVING] = new Promise((resolve) => {
      const shown = () => resolve(void delete holder()[LEAVING]);
      addEventListener("pageshow", shown, { once: true, capture: true });
    });
  });
}
