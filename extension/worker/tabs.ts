// Pages that loaded before their site's scripts were registered. Nothing here waits for a page, since one may be
// frozen or showing a dialog.

import type { Site } from "../generated/contract";
import type { TabMessage } from "../shared/protocol";
import { ENABLED_SCRIPTS } from "./scripts";
import { isEnabled } from "./store";

const originOf = ({ url = "" }: chrome.tabs.Tab) => URL.parse(url)?.origin ?? "";

const inject = (tabId: number) =>
  Promise.allSettled(
    ENABLED_SCRIPTS.map(({ js: files, world }) =>
      chrome.scripting.executeScript({
        target: { tabId, allFrames: true },
        files,
        world,
        injectImmediately: true,
      }),
    ),
  );

/** Most tabs have no script to answer. */
export async function tellOpenTabs(enabled: Site[]): Promise<void> {
  const origins = new Set(enabled.map(({ origin }) => origin));
  for (const tab of await chrome.tabs.query({})) {
    if (tab.id === undefined) continue;
    chrome.tabs.sendMessage<TabMessage>(tab.id, "recheck").catch(() => {});
    if (!origins.has(originOf(tab))) continue;
    const injected = inject(tab.id);
    // The page that we reached may have been on its way out.
    if (tab.active) injected.then(catchUp);
  }
}

/** A prerendered page is out of reach until it is shown, so it may be shown with no script. */
export async function catchUp(): Promise<void> {
  for (const tab of await chrome.tabs.query({ active: true })) {
    const tabId = tab.id as number;
    if (!(await isEnabled(originOf(tab)))) continue;
    chrome.tabs.sendMessage<TabMessage>(tabId, "ping", { frameId: 0 }).catch(() => inject(tabId));
  }
}
