// Runs the calls that a page cannot: those under a strict CSP, and those that need the network.

import { TOOL_NAMES } from "../generated/contract";
import { SWITCHED_OFF } from "../shared/failure";
import type { MessageOf } from "../shared/protocol";
import { run } from "../shared/run";
import { settled } from "./sites";
import { isFromEnabledSite, targetOf } from "./store";

export async function call(
  { tool, input }: MessageOf<"call">,
  sender: chrome.runtime.MessageSender,
  signal: AbortSignal,
): Promise<object> {
  if (!TOOL_NAMES.includes(tool) || !(await isFromEnabledSite(sender))) return SWITCHED_OFF;

  async function permit() {
    // The redirect rule must be in place before anything is fetched.
    await settled();
    return (await isFromEnabledSite(sender)) ? null : SWITCHED_OFF;
  }
  return run(tool, input, { site: sender.origin, target: targetOf(sender), signal, permit });
}
