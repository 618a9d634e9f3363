// Runs the calls that a page cannot: those under a strict CSP, and those that need the network.

import { TOOL_NAMES } from "../generated/contract";
import { CRASHED, SWITCHED_OFF } from "../shared/failure";
import type { CallReply, CallRequest } from "../shared/protocol";
import { spendFetches } from "../shared/rules";
import { run } from "../shared/run";
import { settled } from "./sites";
import { admits, targetOf } from "./store";

export function serveCalls(port: chrome.runtime.Port): void {
  const sender = port.sender ?? {};
  const origin = sender.origin as string;
  const running = new Map<number, AbortController>();

  async function permit(requests: number) {
    // The redirect rule must be in place before anything is fetched.
    await settled();
    return (await admits(sender)) ? spendFetches(origin, requests) : SWITCHED_OFF;
  }

  async function answer({ tool = "", input = [""], page = "" }: CallRequest, signal: AbortSignal) {
    const isOwnPage = URL.parse(page)?.origin === origin;
    if (!TOOL_NAMES.includes(tool) || !isOwnPage || !(await admits(sender))) return SWITCHED_OFF;
    return run(tool, input, { page, target: targetOf(sender), signal, permit });
  }

  port.onMessage.addListener(async (request: CallRequest) => {
    const { id } = request;
    if (!request.tool) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    const result = await answer(request, controller.signal).catch(() => CRASHED);
    if (running.delete(id)) port.postMessage({ id, result } satisfies CallReply);
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    for (const controller of running.values()) controller.abort();
    running.clear();
  });
}
