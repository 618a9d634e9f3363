// Opens files that were picked or dropped without their folder.
//
// A file's name says what it is. Each .faf file becomes a project. An AGENTS.md, or a file like it, is what the
// generated text is merged into. Any other file is taken for a manifest, from which a .faf is drafted if none was
// given.

import { TEXT_BYTES } from "../../generated/contract";
import { isFailure } from "../../shared/failure";
import { call } from "../../views/call";
import { say } from "../notice";
import { change, current, show } from "../projects/current";
import { newProject, type Project, type ProjectFile } from "../projects/project";
import * as store from "../projects/store";
import { looseText } from "./file-text";
import { storeKeepingEdits } from "./keep-edits";
import { OpenRequest } from "./open-request";

/** The files to merge into, the preferred one first. */
const INSTRUCTION_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", "copilot-instructions.md"];

/** The id of the project that last received an instruction file with no other file beside it. */
let lastMergedInto: string | undefined;

/** An editor may have added an extension when the file was saved. */
const isFaf = ({ name }: File) => /\.faf(\.(txt|ya?ml))?$/i.test(name);

/**
 * Whether a file has `usualName`. A duplicate such as `AGENTS (1).md` or `AGENTS copy.md` counts, but
 * `CLAUDE.local.md` does not.
 */
const isNamed = ({ name }: File, usualName: string) =>
  name.replace(/( ?\(\d+\)| copy)\.md$/, ".md").toLowerCase() === usualName.toLowerCase();

export async function openLooseFiles(files: File[]): Promise<void> {
  const request = new OpenRequest();
  const fafFiles = files.filter(isFaf);
  const instructions = await instructionsAmong(files);
  // Beside an instruction file, other Markdown is more instructions, such as `CLAUDE.local.md`.
  const isManifest = (file: File) => !isFaf(file) && !(instructions && /\.md$/i.test(file.name));
  const manifests = files.filter(isManifest);
  const [first, ...others] = await Promise.all(fafFiles.map(projectOfFaf));

  const used = [...(first ? fafFiles : manifests), instructions?.file];
  const unused = files.filter((file) => !used.includes(file)).map(({ name }) => name);
  const remarks = unused.length > 0 ? [`Not used: ${listed(unused)}.`] : [];
  if (!first && manifests.length === 0) {
    if (instructions) mergeInto(instructions.agents, remarks);
    return;
  }

  const { project, news } = first
    ? { project: first, news: `Opened \`${first.faf.path}\`.` }
    : await draftFrom(manifests);
  const waiting = instructions ? undefined : waitingInstructions(project, first !== undefined);
  if (waiting) remarks.push(`It is merged into the \`${waiting.path}\` that you opened before.`);
  for (const other of others) {
    storeKeepingEdits(other, "");
    remarks.push(`\`${other.faf.path}\` is under Projects.`);
  }
  const before = current();
  request.finish({ ...project, agents: instructions?.agents ?? waiting ?? project.agents }, news, remarks);
  lastMergedInto = undefined;
  // A project that held nothing but the instruction file has now passed it on.
  if (waiting && !before.text && before.id !== current().id) await store.erase(before.id);
}

const listed = (names: string[]) => names.map((name) => `\`${name}\``).join(", ");

async function instructionsAmong(files: File[]): Promise<{ file: File; agents: ProjectFile } | undefined> {
  for (const path of INSTRUCTION_FILES) {
    const file = files.find(({ name }) => name === path) ?? files.find((file) => isNamed(file, path));
    if (file) return { file, agents: { path, text: await looseText(file) } };
  }
}

/** A loose file has no path to identify it, so one with the same name and text as before reopens the same project. */
async function projectOfFaf(file: File): Promise<Project> {
  const faf = { path: file.name, text: await looseText(file) };
  const known = store.find(
    (each) => each.origin.kind === "text" && each.faf.path === faf.path && each.faf.text === faf.text,
  );
  const read = newProject({ name: file.name, faf, text: faf.text });
  return known ? { ...read, id: known.id, name: known.name, agents: known.agents } : read;
}

async function draftFrom(manifests: File[]): Promise<{ project: Project; news: string }> {
  const files: Record<string, string> = {};
  // A file that is too long to read, as a lock file often is, still counts by its name.
  for (const file of manifests)
    files[file.name] = file.size > TEXT_BYTES ? "" : await looseText(file, { isLenient: true });
  const draft = await call("draft_faf", { files });
  if (isFailure(draft)) {
    const advice =
      "Only a name that ends in `.faf` is opened as one. For a whole project, press Open a folder.";
    throw new Error(`${draft.message} ${advice}`);
  }
  const news = ["Drafted. Fill in the empty slots.", ...draft.notes].join(" ");
  return { project: newProject({ text: draft.yaml }), news };
}

/**
 * Gives the current project this instruction file. A repository or folder has its own, so a new project starts
 * instead.
 */
function mergeInto(agents: ProjectFile, remarks: string[]): void {
  if (["forge", "folder"].includes(current().origin.kind)) show(newProject());
  change(current(), { agents });
  lastMergedInto = current().id;
  const news = current().text.trim()
    ? `The preview now shows that \`${agents.path}\`, with this project's text merged in.`
    : `Opened \`${agents.path}\`. Open a .faf file or a manifest, or fill in the form, to merge into it.`;
  say([news, ...remarks].join(" "));
}

/**
 * The instruction file that `next` should take over from the current project. Any project takes one that stands alone.
 * A .faf file also takes one that was opened just now, or that has only a draft beside it.
 */
function waitingInstructions(next: Project, isFromFaf: boolean): ProjectFile | undefined {
  const { id, origin, faf, agents, text } = current();
  const lacksFaf = origin.kind === "text" && faf.text === null;
  const isWaiting = isFromFaf ? id === lastMergedInto || lacksFaf : lacksFaf && !text.trim();
  return agents.text !== null && isWaiting && id !== next.id ? agents : undefined;
}
