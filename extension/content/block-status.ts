// Runs on blocked sites. That it answers at all shows that the page was loaded under the block.

import type { BlockStatus, TabMessage } from "../shared/protocol";
import { describeDocument, mode } from "./document";

function isEnforced(): boolean {
  // Without native WebMCP a page cannot read the policy back, so all we know is where the page came from.
  if (mode() === "polyfill") return !describeDocument().intercepted;
  const policy = Reflect.get(document, "permissionsPolicy") ?? Reflect.get(document, "featurePolicy");
  return policy?.allowsFeature("tools") === false;
}

chrome.runtime.onMessage.addListener((message: TabMessage, _sender, reply: (status: BlockStatus) => void) => {
  if (message === "block-status") reply(isEnforced() ? "enforced" : "unconfirmed");
});
