// Runs the calls that a page cannot: those under a strict CSP, and those that need the network.

import { TOOL_NAMES } from "../generated/contract";
import { spendFetches } from "../shared/engine";
import { SWITCHED_OFF } from "../shared/failure";
import type { MessageOf } from "../shared/protocol";
import { run } from "../shared/run";
import { settled } from "./sites";
import { admits, targetOf } from "./store";

export async function call(
  { tool, input, page = "" }: MessageOf<"call">,
  sender: chrome.runtime.MessageSender,
  signal: AbortSignal,
): Promise<object> {
  const origin = sender.origin as string;
  const isOwnPage = URL.parse(page)?.origin === origin;
  if (!TOOL_NAMES.includes(tool) || !isOwnPage || !(await admits(sender))) return SWITCHED_OFF;

  async function permit(requests: number) {
    // The redirect rule must be in place before anything is fetched.
    await settled();
    return (await admits(sender)) ? spendFetches(origin, requests) : SWITCHED_OFF;
  }
  return run(tool, input, { page, target: targetOf(sender), signal, permit });
}
