// Synchronous signals between a page's main world and our isolated world.
//
// The page can hear and forge all of these, so none may grant it more than calling the tools does.
// They travel on `performance`: both worlds share it, and `document.open()` leaves its listeners alone.

import type { Offer } from "./protocol";
import type { Descriptor } from "./registrar";

interface Signals {
  /** The page wants a name (1), has had its turn (-1), or may have dropped it (0). */
  claim: { name: string; change: 1 | 0 | -1 };
  /** There may be a new `modelContext` to watch. */
  attach: null;
  /** A new content script has started. Any orphan of an earlier version must let go. */
  takeover: null;
  /** The page has a `<form toolname>`. */
  form: null;
  /** The polyfill's script has loaded. */
  ready: null;
  offer: Descriptor[];
  offered: Offer;
  withdraw: object;
  call: { id: number; tool: string; input: unknown };
  result: { id: number; result: object };
}

const own = performance;

export function send<K extends keyof Signals>(name: K, detail: Signals[K], bus: EventTarget = own): void {
  bus.dispatchEvent(new CustomEvent(`faf-webmcp:${name}`, { detail: JSON.stringify(detail) }));
}

export function on<K extends keyof Signals>(
  name: K,
  act: (detail: Signals[K]) => void,
  signal?: AbortSignal,
): void {
  own.addEventListener(`faf-webmcp:${name}`, (event) => act(JSON.parse((event as CustomEvent).detail)), {
    signal,
  });
}

/** Listens on `window`, also after `document.open()` has erased its listeners. */
export function onWindow<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const listen = () => addEventListener(type, listener);
  new MutationObserver(listen).observe(document, { childList: true });
  listen();
}
