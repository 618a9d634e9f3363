// Runs in the page's own world on enabled sites, to tell the registrar when the page wants one of our names.

import { VERSION } from "../generated/contract";
import { isAdmittedFrame } from "../shared/guard";
import { baseContext } from "../shared/registrar";
import { on } from "../shared/signals";
import { watchForms } from "./forms";
import { watchScripts } from "./scripts";

const STARTED = Symbol.for(`faf-webmcp/page/${VERSION}`);

function attach(): void {
  if (!baseContext()) return;
  watchScripts();
  watchForms();
}

if (isAdmittedFrame() && !Reflect.has(document, STARTED)) {
  Reflect.set(document, STARTED, true);
  attach();
  on("attach", attach);
}
