// Runs at `document_start` on enabled sites, and is injected into their open tabs.

import { isAdmittedFrame } from "../shared/guard";
import { send } from "../shared/signals";
import { startSession } from "./session";
import { publish, serveStatus } from "./status";

const STARTED = Symbol.for("faf-webmcp/content");

if (!Reflect.has(document, STARTED)) {
  Reflect.set(document, STARTED, true);
  const admitted = isAdmittedFrame();
  if (admitted) send("takeover", null);
  const recheck = admitted && isSecureContext ? startSession() : undefined;
  if (window === top) {
    serveStatus(recheck);
    if (!recheck) publish({ live: [], yielded: [], refusal: admitted ? "insecure" : "sandboxed" });
  }
}
