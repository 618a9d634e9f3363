// Keeps each tool registered for as long as the page has no tool of that name.
// It runs in the isolated world for native WebMCP, and in the main world for the polyfill.

import type { Execute, Offer, Refusal } from "./protocol";
import { on } from "./signals";

export interface Descriptor {
  name: string;
}

export interface ModelContext extends Partial<EventTarget> {
  registerTool(
    tool: Descriptor & { execute(input: unknown, extras?: { signal?: AbortSignal }): Promise<object> },
    options?: { signal?: AbortSignal },
  ): Promise<void> | undefined;
  getTools?(): Promise<Descriptor[]>;
}

const REFUSALS: Record<string, Refusal> = { NotAllowedError: "policy", SecurityError: "agent-cluster" };

/** The browser's or the polyfill's own context, under any wrapper that the page has put on `document`. */
export const baseContext = (): ModelContext | undefined =>
  Reflect.get(Document.prototype, "modelContext", document) ?? Reflect.get(document, "modelContext");

/** Registers synchronously, and withdraws when `until` aborts. */
export function offerTools(
  context: ModelContext,
  descriptors: Descriptor[],
  execute: Execute,
  report: (offer: Offer) => void,
  until: AbortSignal,
  whenSafeToList?: () => Promise<void> | undefined,
): void {
  const ours = new Map<string, AbortController>();
  const claims = new Map<string, number>();
  let refusal: Refusal | undefined;
  let pending = 0;
  let round = 0;
  let registering = false;

  const settle = () => {
    if (pending || until.aborted) return;
    const others = descriptors.map(({ name }) => name).filter((name) => !ours.has(name));
    report({ live: [...ours.keys()], yielded: refusal ? [] : others, refusal });
  };

  const add = async (descriptor: Descriptor) => {
    const { name } = descriptor;
    const controller = new AbortController();
    ours.set(name, controller);
    pending++;
    // The executor turns a throw or an `undefined` into the same promise that newer builds return.
    const registered = new Promise((resolve) => {
      registering = true;
      const tool = {
        ...descriptor,
        execute: (input: unknown, extras?: { signal?: AbortSignal }) => execute(name, input, extras?.signal),
      };
      resolve(context.registerTool(tool, { signal: controller.signal }));
    });
    registering = false;
    await registered.catch((error: Error | undefined) => {
      if (ours.get(name) !== controller) return;
      // Forgotten, not aborted: aborting a failed registration could remove the page's tool of that name.
      ours.delete(name);
      if (error?.name !== "InvalidStateError") refusal = REFUSALS[error?.name ?? ""] ?? "failed";
    });
    pending--;
    settle();
  };

  const drop = (name: string) => {
    const controller = ours.get(name);
    ours.delete(name);
    controller?.abort();
  };

  const review = async () => {
    // With every name ours and no frame to register a second copy, there is nothing to learn.
    if (ours.size === descriptors.length && !window.length) return;
    const mine = ++round;
    await whenSafeToList?.();
    const tools = mine === round && (await context.getTools?.().catch(() => false as const));
    if (tools === false || mine !== round || until.aborted) return;
    for (const descriptor of descriptors) {
      const { name } = descriptor;
      const copies = tools?.filter((tool) => tool.name === name).length;
      if (copies && copies > 1) drop(name);
      else if (!copies && !ours.has(name) && !claims.get(name)) add(descriptor);
    }
    settle();
  };

  on(
    "claim",
    ({ name, change }) => {
      // In the main world, our own registration passes through the wrapper that raises claims.
      if (registering) return;
      claims.set(name, Math.max(0, (claims.get(name) ?? 0) + change));
      if (change > 0) drop(name);
      review();
    },
    until,
  );
  context.addEventListener?.("toolchange", review, { signal: until });
  until.addEventListener("abort", () => [...ours.keys()].forEach(drop));
  descriptors.forEach(add);
}
