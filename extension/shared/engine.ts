// The WASM module's life: loaded on first use, and replaced after a trap.

import type { CallContext, FetchRequest } from "../generated/contract";
import * as glue from "../generated/faf";

let loading: Promise<unknown> | undefined;

/** Resolves once the module can be called. A failed load is tried again the next time. */
export function load(source: () => Promise<Response> = () => fetch("faf.wasm")): Promise<unknown> {
  loading ??= WebAssembly.compileStreaming(source()).then((module) => glue.initSync({ module }));
  loading.catch(() => {
    loading = undefined;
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
export const step = (tool: string, input: string, context?: CallContext): object | FetchRequest[] =>
  invoke(() => glue.call(tool, input, context && JSON.stringify(context)));
