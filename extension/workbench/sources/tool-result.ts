// Turns the result of the `open_project` tool into a project.

import type { OpenedProject } from "../../generated/contract";
import {
  type ForgeOrigin,
  newProject,
  type Origin,
  type Project,
  type ProjectFile,
} from "../projects/project";
import * as store from "../projects/store";

/** If the workbench already has this project at the same branch, tag or commit, the result keeps that project's id. */
export function projectOf(opened: OpenedProject): Project {
  const { name, faf, agents } = opened;
  const origin = originOf(opened);
  const known = store.find((project) => isSamePlace(project.origin, origin));
  const read = newProject({ name, origin, faf: fileOf(faf), agents: fileOf(agents), text: faf.text });
  return { ...read, id: known?.id ?? read.id };
}

/** What to tell the user about a project that was just read. */
export function newsOf({ faf, notes }: OpenedProject): string {
  const drafted = faf.text ? "so this is a draft" : "and nothing to draft one from";
  const missing = `No .faf file was found, ${drafted}. Fill in the empty slots.`;
  const news = faf.problem ?? (faf.exists ? `Read \`${faf.path}\`.` : missing);
  return [news, ...notes].join(" ");
}

function fileOf({ path, exists, text, problem }: OpenedProject["faf"]): ProjectFile {
  return { path, text: exists ? text : null, problem };
}

function originOf({ id: key, root, source, version: name, is_default, commit }: OpenedProject): Origin {
  if (!root) return { kind: "link", key };
  // `HEAD` stands for the default branch where the forge would not give its name.
  const version = name === "HEAD" ? "" : name;
  const branch = commit?.branch ?? "";
  return { kind: "forge", key, root, source, version, isDefaultBranch: is_default, branch };
}

function isSamePlace(a: Origin, b: Origin): boolean {
  if (a.kind === "forge" && b.kind === "forge") return a.key === b.key && isSameVersion(a, b);
  return a.kind === "link" && b.kind === "link" && a.key === b.key;
}

function isSameVersion(a: ForgeOrigin, b: ForgeOrigin): boolean {
  return a.version && b.version ? a.version === b.version : a.isDefaultBranch && b.isDefaultBranch;
}
