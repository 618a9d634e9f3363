// The scripts for each kind of listed site: registered for the pages to come, and injected into open ones.

import type { Site } from "../generated/contract";

type Script = chrome.scripting.RegisteredContentScript & { js: string[] };

const script = (id: string, world: "MAIN" | "ISOLATED", inBlankFrames: boolean): Script => ({
  id,
  js: [`${id}.js`],
  world,
  runAt: "document_start",
  allFrames: true,
  matchOriginAsFallback: inBlankFrames,
});

// Chrome may keep a registration across an upgrade, so these ids do not change.
export const ENABLED_SCRIPTS = [script("page", "MAIN", true), script("content", "ISOLATED", false)];
export const BLOCK_WATCHER = script("block-status", "ISOLATED", true);
export const BLOCKED_SCRIPTS = [script("remove-api", "MAIN", true), BLOCK_WATCHER];

/** Updates in place, so that no page loads in a moment with no script registered. */
export async function register(scripts: Script[], sites: Site[]): Promise<void> {
  const { scripting } = chrome;
  const ids = (await scripting.getRegisteredContentScripts({ ids: scripts.map(({ id }) => id) })).map(
    ({ id }) => id,
  );
  const wanted = scripts.map((each) => ({ ...each, matches: sites.map(({ pattern }) => pattern) }));
  if (!sites.length) return ids.length ? scripting.unregisterContentScripts({ ids }) : undefined;
  return ids.length ? scripting.updateContentScripts(wanted) : scripting.registerContentScripts(wanted);
}

/** Does not wait, since a page may be frozen or showing a dialog. */
export function inject(scripts: Script[], sites: Site[], { id, url = "" }: chrome.tabs.Tab): void {
  if (!sites.some(({ origin }) => url.startsWith(`${origin}/`))) return;
  const target = { tabId: id as number, allFrames: true };
  for (const { js: files, world } of scripts) {
    chrome.scripting.executeScript({ target, files, world, injectImmediately: true }).catch(() => {});
  }
}
