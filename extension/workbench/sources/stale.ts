// Finds the lines of a project's AGENTS.md that name a file or a script that no longer exists.

import type { Route } from "../../engine/transfer";
import { isFailure } from "../../shared/failure";
import { call } from "../../views/call";
import { change } from "../projects/current";
import type { Project } from "../projects/project";
import * as store from "../projects/store";
import { runOnForge } from "./forge";

const TOOL = "check_agents_md";

/**
 * Checks a project that was just read, and stores its stale lines. A local project needs `folder`. If the check
 * fails, nothing is marked.
 */
export async function findStaleLines(
  { id, origin, agents }: Project,
  folder?: Route["folder"],
): Promise<void> {
  if (!agents.text || (origin.kind !== "forge" && !folder)) return;
  const result =
    origin.kind === "forge"
      ? await runOnForge(TOOL, origin, origin.version === origin.branch ? "" : origin.version)
      : await call(TOOL, {}, { folder });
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
