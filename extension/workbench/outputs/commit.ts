// "Commit", which opens the forge's own page for one file. The user commits there.
//
// Pasting over a file erases whatever others have committed to it since it was read. So the branch is read
// again each time, just before the page opens. That also tells whether the file is new or is to be edited.

import { invoke, rust } from "../../engine/module";
import type { CommitLink, Failure, ForgeEditor, OpenedProject } from "../../generated/contract";
import { isFailure } from "../../shared/failure";
import { call } from "../../views/call";
import { button } from "../../views/dom";
import { CLIPBOARD_REFUSED, copy } from "../../views/export";
import { isSameText, withoutByteOrderMark } from "../line-ends";
import { reporting, say, warn } from "../notice";
import { change, current } from "../projects/current";
import { type FileRole, type ForgeOrigin, fileName, type Project } from "../projects/project";
import { runOnForge } from "../sources/forge";
import { isAsExpected } from "../sources/keep-edits";
import { projectOf } from "../sources/tool-result";
import { stopForConflict } from "./conflict";
import { textFor } from "./text";

/** A file that is ready to commit: its text differs from the branch's, and nobody else has changed it there. */
interface Pending {
  project: Project;
  role: FileRole;
  origin: ForgeOrigin;
  text: string;
  branch: string;
  link: CommitLink;
}

/** Says what to do on the forge's page, and offers the button that opens it. */
export async function commit(role: FileRole): Promise<void> {
  const { text, faf } = current();
  if (role === "faf" && isFailure(await call("inspect", { yaml: text })))
    return warn(`Nothing was committed, since \`${faf.path}\` has an error. Fix it first.`);
  const pending = await compareWithBranch(role);
  if (!pending) return;

  const goOn = async () => {
    const latest = await compareWithBranch(role);
    if (latest) await openPage(latest);
  };
  const next = button(`Open ${new URL(pending.link.url).host}`, () => reporting(goOn), "primary");
  say(stepsFor(pending), next);
  next.focus();
}

/**
 * Compares a file with the branch's. If there is nothing to commit, or committing is unsafe, it tells the user why
 * and returns undefined.
 */
async function compareWithBranch(role: FileRole): Promise<Pending | undefined> {
  const { id, origin, [role]: file } = current();
  if (origin.kind !== "forge") return;
  say(`Looking for newer commits to \`${file.path}\`…`);
  const opened = await readBranch(origin);
  if (current().id !== id) return;
  if (isFailure(opened))
    return void explainFailure(origin, opened.error === "invalid_url" ? "" : opened.message);
  if (!opened.commit) return void explainFailure(origin, "The forge did not give the branch's name.");
  return compare(current(), role, origin, projectOf(opened), opened.commit);
}

/** Reads the branch that commits go to. The project's own link may name a tag or a commit instead. */
async function readBranch(origin: ForgeOrigin): Promise<OpenedProject | Failure> {
  const read = (ref: string) => runOnForge("open_project", origin, ref);
  if (origin.branch && origin.branch !== origin.version) return read(origin.branch);
  const opened = await read("");
  if (isFailure(opened) || !opened.commit) return opened;
  const branch = origin.branch || opened.commit.branch;
  return opened.version === branch ? opened : read(branch);
}

async function compare(
  project: Project,
  role: FileRole,
  origin: ForgeOrigin,
  theirs: Project,
  editor: ForgeEditor,
): Promise<Pending | undefined> {
  const { branch } = editor;
  const found = theirs[role];
  if (found.problem) return void warn(`Nothing was committed: ${found.problem}`);
  if (!isAsExpected(project[role], found) && !isSameText(found.text, await textFor(project, role))) {
    const reason = `Nothing was committed: \`${found.path}\` on \`${branch}\` is not the one that you started from.`;
    return void stopForConflict(project, theirs, role, reason);
  }

  const changes = { [role]: { ...project[role], ...found } };
  change(project, changes);
  const updated = { ...project, ...changes };
  const text = await textFor(updated, role);
  if (isSameText(text, found.text))
    return void say(`\`${found.path}\` on \`${branch}\` has this text. There are no changes to commit.`);
  const link = invoke(rust.commit_link, editor, found.path, found.text !== null);
  return { project: updated, role, origin, text, branch, link };
}

/** `cause` is empty where no tab shows the repository, which the advice covers. */
function explainFailure({ root }: ForgeOrigin, cause: string): void {
  const advice =
    "If the repository is private, or not on GitHub, keep it open in a tab, open the extension's popup there " +
    "once, and press Commit again.";
  const open = button("Open the repository", () => chrome.tabs.create({ url: root }));
  warn(`Nothing was committed, since newer commits could not be ruled out. ${cause} ${advice}`, open);
}

/** Tells the user what to do by hand on the forge's page. */
function stepsFor(pending: Pending): string {
  const { project, role, link } = pending;
  const { path, text } = project[role];
  const steps = link.is_named ? [] : [`name the file \`${fileName(path)}\``];
  steps.push(text === null ? "paste your text" : "select all its text and paste over it");
  steps.push(`then commit to ${destination(pending)}`);
  return `On the forge's page, ${steps.join(", ")}. Your text is copied as the page opens.`;
}

function destination({ origin: { version }, branch }: Pending): string {
  if (!version || version === branch) return `\`${branch}\``;
  return `the default branch, \`${branch}\`, since \`${version}\` is not a branch`;
}

async function openPage(pending: Pending): Promise<void> {
  const { project, role, text, link } = pending;
  // The forge's editor keeps a file's byte-order mark by itself, and would add a second one.
  if (!(await copy(withoutByteOrderMark(text)))) return warn(CLIPBOARD_REFUSED);
  change(project, { [role]: { ...project[role], offered: text } });
  await chrome.tabs.create({ url: link.url });

  const { path } = project[role];
  const check = async () => {
    const left = await compareWithBranch(role);
    if (left) warn(`\`${path}\` on \`${left.branch}\` does not have this text yet.`, checkButton);
  };
  const checkButton = button("I have committed it", () => reporting(check));
  say(`On the page that opened, commit \`${path}\` to ${destination(pending)}.`, checkButton);
}
