// What the worker needs to know of this document to judge it.

import type { DocumentFacts, Mode } from "../shared/protocol";

export const mode = (): Mode => ("modelContext" in Document.prototype ? "native" : "polyfill");

export const loadOf = (frame: Window) =>
  frame.performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;

export function describeDocument(): DocumentFacts {
  const entry = loadOf(window);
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
