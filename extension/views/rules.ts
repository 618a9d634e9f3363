// The module's exports that only the views use, with their types. Each needs `load()` first.

import type { CommitLink, ForgeEditor } from "../generated/contract";
import * as glue from "../generated/faf";
import { invoke } from "../shared/engine";

export const commitLink = (editor: ForgeEditor, path: string, text: string, exists: boolean): CommitLink =>
  invoke(() => glue.commit_link(JSON.stringify(editor), path, text, exists));
