// A whole call, in a context that may fetch: the worker or one of the extension's own pages.

import type { Failure, FetchResponse } from "../generated/contract";
import { load, step } from "./engine";
import { CRASHED } from "./failure";
import type { Packed } from "./pack";
import { type Route, request } from "./transfer";

export interface Caller extends Route {
  page?: string;
  /** Asked before each round of requests. A failure ends the call. */
  permit?(requests: number): Promise<Failure | null>;
}

export async function run<T extends object>(
  tool: string,
  input: Packed,
  caller: Caller = {},
): Promise<T | Failure> {
  const responses: FetchResponse[] = [];
  try {
    await load();
    for (;;) {
      const next = step(tool, input, { page: caller.page, responses });
      if (!Array.isArray(next)) return next as T;
      const refusal = await caller.permit?.(next.length);
      if (refusal) return refusal;
      responses.push(...(await Promise.all(next.map((wanted) => request(wanted, caller)))));
    }
  } catch {
    return CRASHED;
  }
}
