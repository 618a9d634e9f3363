// Finds the lines of a project's AGENTS.md that name a file or a script that no longer exists.

import { isFailure } from "../../shared/failure";
import { change } from "../projects/current";
import type { Project } from "../projects/project";
import * as store from "../projects/store";
import { runOnForge } from "./forge";

/**
 * Checks a project that was just read from a forge, and stores its stale lines. If the check fails, nothing is marked.
 *
 * A local folder is never checked. Chrome answers for a symbolic link exactly as for a file that does not exist, so
 * nothing there is provably absent.
 */
export async function findStaleLines({ id, origin, agents }: Project): Promise<void> {
  if (!agents.text || origin.kind !== "forge") return;
  const ref = origin.version === origin.branch ? "" : origin.version;
  const result = await runOnForge("check_agents_md", origin, ref);
  const project = store.get(id);
  if (isFailure(result) || !project) return;

  const stale = result.stale
    .filter(({ path }) => path === agents.path)
    .map(({ line, text, problem, suggestion }) => ({
      line,
      text,
      message: suggestion ? `${problem} Perhaps it is now \`${suggestion}\`.` : problem,
    }));
  if (stale.length > 0) change(project, { agents: { ...project.agents, stale } });
}
