// A whole call, in a context that may fetch: the worker or one of the extension's own pages.

import { CLUES, type Failure, type Page, type Surroundings } from "../generated/contract";
import * as glue from "../generated/faf";
import { invoke, load, step } from "./engine";
import { CANCELLED, CRASHED } from "./failure";
import type { Step } from "./module";
import type { Packed } from "./pack";
import { inPage, makeRequests, type Route } from "./transfer";

export interface Caller extends Route {
  /** The origin whose agent is calling. A view has none. */
  site?: string;
  /** An address with the origin that `target` is expected to have. */
  page?: string;
  /** Asked before each round of requests. A failure ends the call. */
  permit?(): Promise<Failure | null>;
}

let lastId = 0;

/** Sent to the page as source text, so it uses nothing outside. */
function describePage(wanted: typeof CLUES): Page {
  const { document, location, navigation, performance } = top as Window;
  const clues: Page["clues"] = {};
  for (const { selector, attribute } of wanted) {
    const element = document.querySelector(selector);
    if (element)
      clues[selector] = ((attribute ? element.getAttribute(attribute) : element.textContent) ?? "")
        .slice(0, 300_000)
        .toWellFormed();
  }
  return {
    url: location.href,
    visit: `${origin} ${performance.timeOrigin} ${navigation.currentEntry?.id}`,
    clues,
  };
}

async function surroundingsOf({
  site,
  page: expected = site,
  target,
  folder,
}: Caller): Promise<Surroundings> {
  const page = target && (await inPage(target, describePage, CLUES));
  const isExpected = page && URL.parse(page.url)?.origin === URL.parse(expected ?? "")?.origin;
  return { site, page: isExpected ? page : undefined, folder: folder?.name };
}

/** Runs the tool again after each round of requests, until it has a result. */
async function runInRounds(id: number, tool: string, [rest, yaml]: Packed, caller: Caller): Promise<object> {
  const surroundings = JSON.stringify(await surroundingsOf(caller));
  while (!caller.signal?.aborted) {
    const { done, needs } = invoke<Step>(() =>
      glue.step_call(id, tool, rest, yaml, surroundings, performance.now()),
    );
    if (!needs) return done as object;
    const refusal = await caller.permit?.();
    if (refusal) return refusal;
    for (const { request, response, text } of await makeRequests(needs, caller)) {
      const body = new TextEncoder().encode(text);
      invoke(() => glue.receive(id, JSON.stringify(request), JSON.stringify(response), body));
    }
  }
  return CANCELLED;
}

export async function run<T extends object>(
  tool: string,
  input: Packed,
  caller: Caller = {},
): Promise<T | Failure> {
  const id = ++lastId;
  try {
    await load();
    // Most of an agent's calls that come here only because of a CSP need no look at the page.
    const result = caller.site && step(tool, input);
    return (result || (await runInRounds(id, tool, input, caller).finally(() => glue.end_call(id)))) as T;
  } catch (error) {
    console.error(`${tool} crashed:`, error);
    return CRASHED;
  }
}
