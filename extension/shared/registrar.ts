// Keeps each of our tools registered for as long as the page has no tool of that name.
// It runs in the isolated world for native WebMCP, and in the page's own world for the polyfill.

import { DESCRIPTORS, TOOL_NAMES } from "../generated/contract";
import { isNative, type ModelContext } from "./context";
import { untilShownAgain } from "./leaving";
import type { Execute, Refusal, ToolReport } from "./protocol";
import { hear } from "./worlds";

const REFUSALS: Record<string, Refusal> = { NotAllowedError: "policy", SecurityError: "agent-cluster" };

/** Registers synchronously, and withdraws when `until` aborts. */
export function registerTools(
  context: ModelContext,
  execute: Execute,
  report: (report: ToolReport) => void,
  until: AbortSignal,
): void {
  const ours = new Map<string, AbortController>();
  const reservations = new Map<string, number>();
  let refusal: Refusal | undefined;
  let pending = 0;
  let latestReview = 0;
  let isRegistering = false;

  const reportIfSettled = () => {
    if (pending || until.aborted) return;
    const yielded = refusal ? [] : TOOL_NAMES.filter((name) => !ours.has(name));
    report({ live: [...ours.keys()], yielded, refusal, native: isNative() });
  };

  const add = async (descriptor: { name: string }) => {
    const { name } = descriptor;
    const controller = new AbortController();
    const { signal } = controller;
    const call = (input: unknown, extras?: { signal?: AbortSignal }) => execute(name, input, extras?.signal);
    ours.set(name, controller);
    pending++;
    isRegistering = true;
    // By browser build, `registerTool` returns a promise, returns nothing or throws.
    const registered = (async () => context.registerTool({ ...descriptor, execute: call }, { signal }))();
    isRegistering = false;
    await registered.catch((error?: Error) => {
      if (ours.get(name) !== controller) return;
      // Forgotten, not aborted: aborting a failed registration could remove the page's tool of that name.
      ours.delete(name);
      if (error?.name !== "InvalidStateError") refusal = REFUSALS[error?.name ?? ""] ?? "failed";
    });
    pending--;
    reportIfSettled();
  };

  const drop = (name: string) => {
    ours.get(name)?.abort();
    return ours.delete(name);
  };

  /** Takes back each name that is free, and gives up any that a frame of the page has registered too. */
  const review = async () => {
    const wasSettled = !pending;
    // The changes that our own first registration causes need no look.
    if (!wasSettled && ours.size === DESCRIPTORS.length && !window.length) return;
    const mine = ++latestReview;
    await untilShownAgain();
    const tools = mine === latestReview && (await context.getTools?.().catch(() => false as const));
    if (tools === false || mine !== latestReview || until.aborted) return;
    for (const descriptor of DESCRIPTORS) {
      const { name } = descriptor;
      const copies = tools?.filter((tool) => tool.name === name).length ?? 0;
      // Chrome removes our tool along with a form that it had refused for having the same name.
      if (copies > 1 || (!copies && wasSettled && isNative())) drop(name);
      if (!copies && !ours.has(name) && !reservations.get(name)) add(descriptor);
    }
    reportIfSettled();
  };

  const reserve = ({ name, change }: { name: string; change: number }) => {
    // In the page's world, our own registration passes through the wrapper that reserves names.
    if (isRegistering) return;
    reservations.set(name, Math.max(0, (reservations.get(name) ?? 0) + change));
    const wasOurs = change > 0 && drop(name);
    review();
    return wasOurs;
  };

  hear("reserve", reserve, until);
  context.addEventListener?.("toolchange", review, { signal: until });
  until.addEventListener("abort", () => TOOL_NAMES.forEach(drop));
  DESCRIPTORS.forEach(add);
}
