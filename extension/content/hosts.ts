// Takes a call to the module: in this page where its CSP allows and no request is needed, else in the worker.

import { ask, reportCrash } from "../shared/channel";
import { pack } from "../shared/pack";
import { recordCall } from "./status";

type Engine = typeof import("./engine");

let engine: Promise<Engine | undefined> | undefined;

async function loadEngine(): Promise<Engine> {
  const compiled = WebAssembly.compileStreaming(fetch(chrome.runtime.getURL("page.wasm")));
  const [module] = await Promise.all([import(chrome.runtime.getURL("engine.js")), compiled]);
  await module.load(compiled);
  return module;
}

export async function callTool(
  tool: string,
  value: unknown,
  mayCompile: boolean | undefined,
  session: AbortSignal,
  signal = session,
): Promise<object> {
  const started = performance.now();
  const input = pack(value);
  // A call with no text will need the worker, and should not wait for the module to compile here first.
  if (!engine && mayCompile && (input[1] !== undefined || tool === "fill_6ws")) {
    // A policy in a `<meta>` tag is not in the headers. One that was removed still applies, and makes this fail.
    const hasPolicy = document.querySelector("meta[http-equiv=content-security-policy i]");
    engine = hasPolicy ? Promise.resolve(undefined) : loadEngine().catch(() => undefined);
  }
  try {
    const result = (await engine)?.step(tool, input);
    if (result) return recordCall(tool, result, "page", started);
  } catch (error) {
    // The instance has been replaced. The worker's may well answer this call.
    reportCrash(error);
  }
  const result = await ask("call", { tool, input }, AbortSignal.any([session, signal]));
  return recordCall(tool, session.reason ?? result, "worker", started);
}
