// The WASM module's life: loaded on first use, and replaced after a trap.

import type { CallContext, Failure, FetchRequest } from "../generated/contract";
import * as glue from "../generated/faf";
import type { Packed } from "./pack";

let loading: Promise<unknown> | undefined;

/** Resolves once the module can be called. A failed load is tried again the next time. */
export function load(compiled?: Promise<WebAssembly.Module>): Promise<unknown> {
  loading ??= (compiled ?? WebAssembly.compileStreaming(fetch("faf.wasm")))
    .then((module) => glue.initSync({ module }))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** Calls an export and parses its JSON. A trap leaves memory in any state, so the instance is dropped. */
export function invoke<T>(run: () => string): T {
  try {
    return JSON.parse(run());
  } catch (error) {
    glue.__wbg_reset_state();
    throw error;
  }
}

/** One step of a call: its result, or the requests to make before the next step. */
export const step = (tool: string, [rest, yaml]: Packed, context?: CallContext): object | FetchRequest[] =>
  invoke(() => glue.call(tool, rest, yaml, context && JSON.stringify(context)));

export const spendFetches = (origin: string, requests: number): Failure | null =>
  invoke(() => glue.spend(origin, requests, performance.now()));
