import type { Setting, Site } from "../generated/contract";
import { ask } from "../shared/protocol";

/** Changes a site's setting. Call it straight from the click. Resolves with what went wrong, if anything. */
export async function choose(
  { origin, pattern }: Site,
  setting: Setting | null,
): Promise<string | undefined> {
  // The intent goes first, as Chrome's prompt may close this page. No `await` yet: it would lose the gesture.
  const recorded = ask("set", { origin, setting });
  if (!setting) return (await recorded)?.message;
  if (await chrome.permissions.request({ origins: [pattern] }).catch(() => false)) {
    // No event tells the worker of a permission that it already held.
    return (await ask("set", { origin, setting }))?.message;
  }
  await ask("abandon", { origin });
  return `Chrome did not grant access to ${origin}, so nothing has changed.`;
}
