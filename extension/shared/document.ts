// What our scripts in either world need of the document that they run in.

const listeners: (() => void)[] = [];

/** How a frame's document was loaded. */
export const loadOf = (frame: Window) =>
  frame.performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;

/** Whether this frame has its site's origin, as has every frame above it. A sandboxed one has "null". */
export const isSitesOwnFrame = (): boolean =>
  self.origin !== "null" &&
  // A match pattern for `a.test` also matches `a.test.`, which is another origin.
  !location.hostname.endsWith(".") &&
  [...location.ancestorOrigins].every((origin) => origin === self.origin);

/** The worker injects into open tabs without knowing which have the script already. */
export function isFirstRun(script: string): boolean {
  const mark = Symbol.for(`faf-webmcp/${script}`);
  return !(mark in document) && Reflect.set(document, mark, true);
}

/** Listens on `window`, also after `document.open()` has erased its listeners. */
export function onWindow<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const listen = () => addEventListener(type, listener, true);
  if (listeners.push(listen) === 1) {
    new MutationObserver(() => listeners.map((each) => each())).observe(document, { childList: true });
  }
  listen();
}
