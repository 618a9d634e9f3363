// From the stored list to Chrome's scripts, rules and open tabs. Safe to run at any time.

import { ENDPOINT_HOST, ENDPOINT_PATTERN, type Site } from "../generated/contract";
import { isFailure } from "../shared/failure";
import type { TabMessage } from "../shared/protocol";
import { planFor } from "../shared/rules";
import { stored } from "./store";

type Script = chrome.scripting.RegisteredContentScript & { js: string[] };
type Rule = chrome.declarativeNetRequest.Rule;

const script = (id: string, options: Partial<Script>): Script => ({
  id,
  js: [`${id}.js`],
  runAt: "document_start",
  ...options,
});
const IN_EVERY_FRAME = { world: "MAIN", allFrames: true, matchOriginAsFallback: true } as const;

const ENABLED_SCRIPTS = [script("page", IN_EVERY_FRAME), script("content", { allFrames: true })];
const BLOCKED_SCRIPTS = [script("remove-api", IN_EVERY_FRAME), script("block-status", {})];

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

/** Appending keeps the site's other directives, and the last `tools` is the one that counts. */
const blockRule = ({ origin }: Site, index: number): Rule => ({
  id: index + 2,
  action: {
    type: "modifyHeaders",
    responseHeaders: [{ header: "Permissions-Policy", operation: "append", value: "tools=()" }],
  },
  // A page that the site's service worker passes through counts as one of the last two types.
  condition: {
    urlFilter: `|${origin}/`,
    resourceTypes: ["main_frame", "sub_frame", "object", "xmlhttprequest", "other"],
  },
});

/** Updates in place, so that no page loads in a moment with no script registered. */
async function register(scripts: Script[], sites: Site[]): Promise<void> {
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

/** Waits for no tab, since one may be frozen or showing a dialog. Most have no script to answer. */
async function tellOpenTabs(enabled: Site[]): Promise<void> {
  const origins = new Set(enabled.map(({ origin }) => origin));
  for (const { id: tabId, url } of await chrome.tabs.query({})) {
    if (tabId === undefined) continue;
    chrome.tabs.sendMessage<TabMessage>(tabId, "recheck").catch(() => {});
    if (!origins.has(URL.parse(url ?? "")?.origin ?? "")) continue;
    for (const { js: files, world } of ENABLED_SCRIPTS) {
      chrome.scripting
        .executeScript({ target: { tabId, allFrames: true }, files, world, injectImmediately: true })
        .catch(() => {});
    }
  }
}

/** `changed` names the one site whose open tabs may lack our scripts. */
export async function reconcile(changed?: string): Promise<void> {
  const plan = planFor(await stored());
  const enabled = isFailure(plan) ? [] : plan.enabled;
  // A list that cannot be read enables nothing, and lifts no block.
  const removeRuleIds = isFailure(plan)
    ? [ENDPOINT_RULE.id]
    : (await chrome.declarativeNetRequest.getDynamicRules()).map(({ id }) => id);
  const addRules = [ENDPOINT_RULE, ...(isFailure(plan) ? [] : plan.blocked.map(blockRule))];
  await Promise.all([
    chrome.declarativeNetRequest.updateDynamicRules({ removeRuleIds, addRules }),
    register(ENABLED_SCRIPTS, enabled),
    isFailure(plan) || register(BLOCKED_SCRIPTS, plan.blocked),
  ]);
  await tellOpenTabs(enabled.filter(({ origin }) => origin === (changed ?? origin)));
  await chrome.storage.session.set({ reconciled: true });
}
