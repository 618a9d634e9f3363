// A claim makes the registrar free a name at once, and keeps it free until the claim is released.

import { TOOL_NAMES } from "../generated/contract";
import { onWindow, send } from "../shared/signals";

export const isOurs = (name: unknown): name is string => TOOL_NAMES.includes(name as string);

export const isNative = (): boolean =>
  `${Object.getOwnPropertyDescriptor(Document.prototype, "modelContext")?.get}`.includes("[native code]");

/** Natively the frames of a page share one list of tools, and ours are in the top frame. */
export function signal(name: string, change: 1 | 0 | -1): void {
  send("claim", { name, change }, isNative() ? top?.performance : undefined);
}

let open: Set<() => void> | undefined;

/** Returns the release, which may be called more than once. */
export function claim(name: string): () => void {
  if (!open) {
    open = new Set();
    // Chrome fires no `toolchange` when a frame goes away with its tools.
    onWindow("pagehide", ({ persisted }) => {
      if (persisted) return;
      for (const release of open ?? []) release();
      signal(name, 0);
    });
  }
  const release = () => void (open?.delete(release) && signal(name, -1));
  open.add(release);
  signal(name, 1);
  return release;
}

/** Replaces a method where it is defined. A proxy keeps its name, length and source text. */
export function wrap<T extends object>(
  object: T,
  method: string,
  around: (original: () => unknown, args: unknown[], self: T) => unknown,
): void {
  let holder = object;
  while (holder && !Object.hasOwn(holder, method)) holder = Object.getPrototypeOf(holder);
  if (!holder) return;
  const apply = (target: () => unknown, self: T, args: unknown[]) =>
    around(() => Reflect.apply(target, self, args), args, self);
  Reflect.set(holder, method, new Proxy(Reflect.get(holder, method) as () => unknown, { apply }));
}
