// Makes Chrome's scripts, network rules and open tabs match the list. Safe to run at any time.

import { BLOCK_HEADERS, ENDPOINT_HOST, ENDPOINT_PATTERN, type Site } from "../generated/contract";
import { isFailure } from "../shared/failure";
import type { TabMessage } from "../shared/protocol";
import { BLOCK_WATCHER, BLOCKED_SCRIPTS, ENABLED_SCRIPTS, inject, register } from "./scripts";
import { listedSites } from "./store";

type Rule = chrome.declarativeNetRequest.Rule;

/** The manifest's `connect-src` stops a redirect to another host. This stops one to an endpoint. */
const ENDPOINT_RULE: Rule = {
  id: 1,
  action: { type: "block" },
  condition: {
    initiatorDomains: [chrome.runtime.id],
    requestDomains: [ENDPOINT_HOST],
    regexFilter: ENDPOINT_PATTERN,
  },
};

const responseHeaders = Object.entries(BLOCK_HEADERS).map(
  ([header, value]) => ({ header, value, operation: "append" }) as const,
);

/** Not for what the site's service worker fetches: it would keep our headers in its cache after the block. */
const blockRule = ({ origin }: Site, index: number): Rule => ({
  id: index + 2,
  action: { type: "modifyHeaders", responseHeaders },
  condition: { urlFilter: `|${origin}/`, resourceTypes: ["main_frame", "sub_frame", "object"] },
});

// Session storage holds what Chrome was last told. It is empty after an install, an update and a restart.
export const lastApplied = async () => (await chrome.storage.session.get("applied")).applied;
export const forgetApplied = () => chrome.storage.session.remove("applied");

export async function reconcile(): Promise<void> {
  const listed = await listedSites();
  const views = isFailure(listed) ? [] : listed.map(([, view]) => view);
  const sitesThatAre = (standing: string) =>
    views.flatMap((view) => (view?.standing === standing ? view.site : []));
  const [enabled, blocked] = [sitesThatAre("enabled"), sitesThatAre("blocked")];
  const applied = JSON.stringify([enabled, blocked]);
  if (applied === (await lastApplied())) return;

  await forgetApplied();
  // A list that cannot be read enables nothing, and lifts no block.
  const oldRules = isFailure(listed) ? [ENDPOINT_RULE] : await chrome.declarativeNetRequest.getDynamicRules();
  await Promise.all([
    chrome.declarativeNetRequest.updateDynamicRules({
      removeRuleIds: oldRules.map(({ id }) => id),
      addRules: [ENDPOINT_RULE, ...blocked.map(blockRule)],
    }),
    register(ENABLED_SCRIPTS, enabled),
    isFailure(listed) || register(BLOCKED_SCRIPTS, blocked),
  ]);
  for (const tab of await chrome.tabs.query({})) {
    // Most tabs have no script to answer.
    if ((tab.id ?? -1) >= 0) chrome.tabs.sendMessage<TabMessage>(tab.id as number, "recheck").catch(() => {});
    inject(ENABLED_SCRIPTS, enabled, tab);
    inject([BLOCK_WATCHER], blocked, tab);
  }
  await chrome.storage.session.set({ applied });
}
