// From the stored list to Chrome's scripts, rules and open tabs. Safe to run at any time.

import { ENDPOINT_HOST, ENDPOINT_PATTERN, type Site } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { planFor } from "../shared/rules";
import { BLOCKED_SCRIPTS, ENABLED_SCRIPTS, register } from "./scripts";
import { stored } from "./store";
import { tellOpenTabs } from "./tabs";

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
