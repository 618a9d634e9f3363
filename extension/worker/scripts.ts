// The scripts that Chrome runs in each page of a listed site as it loads.

import type { Site } from "../generated/contract";

type Script = chrome.scripting.RegisteredContentScript & { js: string[] };

const script = (id: string, options: Partial<Script>): Script => ({
  id,
  js: [`${id}.js`],
  runAt: "document_start",
  ...options,
});
const IN_EVERY_FRAME = { world: "MAIN", allFrames: true, matchOriginAsFallback: true } as const;

export const ENABLED_SCRIPTS = [script("page", IN_EVERY_FRAME), script("content", { allFrames: true })];
export const BLOCKED_SCRIPTS = [script("remove-api", IN_EVERY_FRAME), script("block-status", {})];

/** Updates in place, so that no page loads in a moment with no script registered. */
export async function register(scripts: Script[], sites: Site[]): Promise<void> {
  const current = await chrome.scripting.getRegisteredContentScripts({ ids: scripts.map(({ id }) => id) });
  const wanted = scripts.map((each) => ({ ...each, matches: sites.map(({ pattern }) => pattern) }));
  if (sites.length) {
    await (current.length
      ? chrome.scripting.updateContentScripts(wanted)
      : chrome.scripting.registerContentScripts(wanted));
  } else if (current.length) {
    await chrome.scripting.unregisterContentScripts({ ids: current.map(({ id }) => id) });
  }
}
