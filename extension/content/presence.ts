// Chromium 156's whole browser crashes if a page calls `getTools()` as it gives way to another site.

import { onWindow } from "../shared/signals";

let away: PromiseWithResolvers<void> | undefined;

/** Pending from when the page is left until it is shown again, if it ever is. */
export const whenShown = (): Promise<void> | undefined => away?.promise;

export function watchPresence(): void {
  // This comes before any `pagehide` listener of the page's. A view transition stays on the site, and can be cancelled.
  onWindow("pageswap", ({ viewTransition }) => {
    if (!viewTransition) away ??= Promise.withResolvers();
  });
  onWindow("pageshow", () => {
    away?.resolve();
    away = undefined;
  });
}
