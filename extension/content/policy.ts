// What the polyfill cannot know by itself: whether this frame and those above it may have tools.

import type { DocumentFacts, Mode } from "../shared/protocol";

export const mode = (): Mode => ("modelContext" in Document.prototype ? "native" : "polyfill");

export function describeDocument(): DocumentFacts {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const allow = [];
  for (let frame: Window = window; frame.frameElement; frame = frame.parent) {
    allow.push(frame.frameElement.getAttribute("allow") ?? "");
  }
  return {
    mode: mode(),
    url: entry?.name ?? location.href,
    status: entry?.responseStatus ?? 0,
    intercepted: !entry || entry.workerStart > 0,
    allow,
  };
}

const VERDICT = Symbol.for("faf-webmcp/verdict");

interface Verdict extends PromiseWithResolvers<void> {
  tools?: boolean;
}

/** Content scripts of one origin share a world, so a frame can await its parent's, whichever started first. */
function verdictOf(frame: Window): Verdict {
  const holder = frame.document as { [VERDICT]?: Verdict };
  holder[VERDICT] ??= Promise.withResolvers();
  return holder[VERDICT];
}

/** Undefined where some document's headers could not be read. */
export async function inheritPolicy(own: boolean | undefined): Promise<boolean | undefined> {
  verdictOf(window).tools = own;
  verdictOf(window).resolve();
  let allowed = own;
  for (let frame: Window = window; allowed && frame.frameElement; ) {
    frame = frame.parent;
    if (frame.location.protocol !== location.protocol) continue;
    await verdictOf(frame).promise;
    allowed = verdictOf(frame).tools;
  }
  return allowed;
}
