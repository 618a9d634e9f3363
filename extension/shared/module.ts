// The life of a WASM module: loaded on first use, and replaced after a trap.

import type { FetchRequest } from "../generated/contract";
import type { Packed } from "./pack";

/** What both builds export: the whole module, and the small one for pages. */
interface Glue {
  initSync(from: { module: WebAssembly.Module }): unknown;
  __wbg_reset_state(): void;
  call(tool: string, input: string, yaml?: string): string;
}

/** One run of a tool has exactly one of these. `elsewhere` asks for the whole module and the network. */
export interface Step {
  done?: object;
  needs?: FetchRequest[];
  elsewhere?: true;
}

export function moduleOf(glue: Glue, file: string) {
  let loading: Promise<unknown> | undefined;

  /** Resolves once the module can be called. A failed load is tried again the next time. */
  function load(compiled?: Promise<WebAssembly.Module>): Promise<unknown> {
    loading ??= (compiled ?? WebAssembly.compileStreaming(fetch(file)))
      .then((module) => glue.initSync({ module }))
      .catch((error) => {
        loading = undefined;
        throw error;
      });
    return loading;
  }

  /** Calls an export and parses its JSON. A trap leaves memory in any state, so the instance is dropped. */
  function invoke<T>(run: () => string): T {
    try {
      return JSON.parse(run());
    } catch (error) {
      glue.__wbg_reset_state();
      throw error;
    }
  }

  /** A tool's result, if it needs neither the page nor the network. */
  const step = (tool: string, [rest, yaml]: Packed) => invoke<Step>(() => glue.call(tool, rest, yaml)).done;

  return { load, invoke, step };
}
