// What our scripts in either world need of the document that they run in.

const listeners: (() => void)[] = [];

/** How a frame's document was loaded. */
export const loadOf = (frame: Window) =>
  frame.performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;

/** False where the worker has injected this script into a page that was open. */
export const isFromTheStart = (): boolean => document.readyState === "loading" && !document.head;

/** Whether this frame has its site's origin, as has every frame above it. A sandboxed one has "null". */
export const isSitesOwnFrame = (): boolean =>
  origin !== "null" &&
  // A match pattern for `a.test` also matches `a.test.`, which is another origin.
  !`${origin}:`.includes(".:") &&
  (window === top || [...location.ancestorOrigins].every((above) => above === origin));

/** The worker injects into open tabs without knowing which have the script already. */
export function isFirstRun(script: string): boolean {
  const mark = Symbol.for(`faf-webmcp/${script}`);
  return !(mark in document) && Reflect.set(document, mark, true);
}

/** Listens on `window`, also after `document.open()` has erased its listeners. */
export function onWindow<E extends Event>(type: string, listener: (event: E) => unknown): void {
  const listen = () => addEventListener(type, listener as (event: Event) => void, true);
  if (listeners.push(listen) === 1) {
    new MutationObserver(() => listeners.map((each) => each())).observe(document, { childList: true });
  }
  listen();
}
