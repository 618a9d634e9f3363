// The module's exports that only the views use, with their types. Each needs `load()` first.

import type { Failure } from "../generated/contract";
import * as glue from "../generated/faf";
import { invoke } from "../shared/engine";

export const withAnswer = (yaml: string, key: string, answer: string): string | Failure =>
  invoke(() => glue.with_answer(yaml, key, answer));
