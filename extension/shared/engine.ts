// The whole module, for the worker and the extension's own pages.

import * as glue from "../generated/faf";
import { moduleOf } from "./module";

export const { load, invoke, step } = moduleOf(glue, "faf.wasm");
