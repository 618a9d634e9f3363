// A whole call, in a context that may fetch: the worker or one of the extension's own pages.

import { CANCELLED, CRASHED, type Failure, type Round, SWITCHED_OFF } from "../generated/contract";
import type { Packed } from "../shared/pack";
import { sleep } from "../shared/sleep";
import { describePage } from "./in-page";
import { invoke, load, rust, step } from "./module";
import { bodyOf, makeRequests, type Route } from "./transfer";

export interface Caller extends Route {
  /** The origin whose agent is calling. A view has none. */
  site?: string;
  /** The origin that `target` must still have, for a view. */
  origin?: string;
  /** Asked before each round of requests. */
  mayFetch?(): Promise<boolean>;
}

/** How long a call waits for a page that is still loading. Some pages never finish. */
const PARSING_MS = 3000;

let lastId = 0;

/** The present round of each running call, by the call's ID. Calls that want the same answer wait for one another. */
const rounds = new Map<number, Promise<unknown>>();

export async function run<T extends object>(
  tool: string,
  input: Packed,
  caller: Caller = {},
): Promise<T | Failure> {
  try {
    await load();
    // A call that brings its own text needs no look at the page.
    const result = caller.site && step(tool, input);
    return (result || (await runInRounds(tool, input, caller))) as T;
  } catch (error) {
    console.error(`${tool} crashed:`, error);
    return CRASHED;
  }
}

/** Runs the tool again after each round of requests, until it has a result. */
async function runInRounds(tool: string, [rest, yaml]: Packed, caller: Caller): Promise<object> {
  const { site, origin = site ?? "", target, folder, signal, mayFetch } = caller;
  const cancelled = new Promise<undefined>((resolve) =>
    signal?.addEventListener("abort", () => resolve(undefined)),
  );
  const page = target && (await Promise.race([describePage(target, origin, PARSING_MS), cancelled]));
  const surroundings = { site, page, folder: folder?.name };
  const id = ++lastId;

  /** False if the site was switched off. */
  async function fetchRound({ requests }: Round): Promise<boolean> {
    if (mayFetch && !(await mayFetch())) return false;
    for (const answer of await makeRequests(requests, caller)) {
      invoke(rust.receive, id, answer.request, answer.response, bodyOf(answer));
    }
    return true;
  }

  try {
    while (!signal?.aborted) {
      const outcome = invoke(rust.step_call, id, surroundings, performance.now(), tool, rest, yaml);
      if ("done" in outcome) return outcome.done;
      const { other_calls, time_left_ms } = outcome.needs;
      const others = Promise.allSettled(other_calls.map((other) => rounds.get(other)));
      const waited = other_calls.length ? Promise.race([others, sleep(time_left_ms), cancelled]) : undefined;
      const round = fetchRound(outcome.needs);
      rounds.set(id, round);
      if (!(await round)) return SWITCHED_OFF;
      await waited;
    }
    return CANCELLED;
  } finally {
    rounds.delete(id);
    rust.end_call(id);
  }
}
