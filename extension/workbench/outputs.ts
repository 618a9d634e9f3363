// The buttons that take each file out of the workbench: to the clipboard, a download, its folder or its forge.

import type { ForgeEditor } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { button, byId, fill } from "../views/dom";
import { CLIPBOARD_REFUSED, copy, download } from "../views/export";
import { commitLink } from "../views/rules";
import { agentsMd, type Question } from "./analysis";
import { change, current } from "./current";
import { read, write } from "./folder";
import { folderOf } from "./folder-handles";
import { reporting, say, warn } from "./notice";
import type { Project } from "./project";
import { loadButton } from "./receive";
import * as store from "./store";
import { unlessSame } from "./unless-same";

/** One of a project's two files, with the text that it should have. */
interface Output {
  project: Project;
  file: "faf" | "agents";
  path: string;
  text: string;
}

export const questionFor = ({ text, agents }: Project): Question => ({
  yaml: text,
  detail: byId<HTMLSelectElement>("detail").value,
  existing: agents.text,
});

/** AGENTS.md is written afresh, since the preview of a long text may be a key press behind. */
async function outputOf(project: Project, file: Output["file"]): Promise<Output> {
  const result = file === "faf" ? { markdown: project.text } : await agentsMd(questionFor(project));
  if (isFailure(result)) throw new Error(result.message);
  return { project, file, path: project[file].path, text: result.markdown };
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const noteAsWritten = ({ project, file, path, text }: Output) => change({ [file]: { path, text } }, project);

async function copyText({ path, text }: Output): Promise<void> {
  if (await copy(text)) say(`Copied \`${path}\`.`);
  else warn(CLIPBOARD_REFUSED);
}

async function downloadText({ path, text }: Output): Promise<void> {
  download(nameOf(path), text);
}

function changedOnDisk({ project, file, path }: Output, found: string | null): void {
  const stopped = `Nothing was saved: \`${path}\` has changed in the folder.`;
  if (file === "faf" && found !== null) {
    const theirs = { ...project, text: found, faf: { path, text: found }, edited: false };
    warn(stopped, loadButton("Load that version", theirs));
  } else {
    change({ [file]: { path, text: found } }, project);
    const now = found === null ? "It is gone" : "The preview is now merged into its new text";
    warn(`${stopped} ${now}. Press Save to folder again to write it.`);
  }
}

async function save(output: Output): Promise<void> {
  const { project, file, path, text } = output;
  const folder = await folderOf(project.id);
  if ((await folder?.requestPermission({ mode: "readwrite" })) !== "granted" || !folder)
    return warn("Chrome did not allow saving to the folder. Press Download instead.");
  const found = await read(folder, path);
  if (found !== project[file].text && found !== text) return changedOnDisk(output, found);
  await write(folder, path, text);
  noteAsWritten(output);
  if (file === "faf" && store.get(project.id)?.text === text) change({ edited: false }, project);
  say(`Saved \`${path}\` in ${folder.name}.`);
}

async function commit(output: Output, editor: ForgeEditor): Promise<void> {
  const { project, file, path, text } = output;
  if (text === project[file].text) return say(`\`${path}\` has no changes to commit.`);
  const { url, is_filled, is_named } = commitLink(editor, path, text, project[file].text !== null);
  const open = () => {
    chrome.tabs.create({ url });
    const done = () => {
      noteAsWritten(output);
      say(`The next commit of \`${path}\` will edit that file.`);
    };
    say(`Commit \`${path}\` on the page that opened.`, button("I have committed it", done));
  };
  if (is_filled && is_named) return open();
  if (!is_filled && !(await copy(text))) return warn(CLIPBOARD_REFUSED);
  const steps = [
    !is_named && `name the file \`${nameOf(path)}\``,
    !is_filled && "select all its text and paste over it",
  ].filter(Boolean);
  // The page opens on a second press, or it would cover these words before they were read.
  const next = button(`Open ${new URL(url).host}`, open, "primary");
  say(
    `${is_filled ? "" : `Copied \`${path}\`. `}On the forge's page, ${steps.join(", ")}, then commit.`,
    next,
  );
  next.focus();
}

async function send(output: Output): Promise<void> {
  const { origin } = output.project;
  await (origin.kind === "forge" ? commit(output, origin.editor) : save(output));
}

const SEND_LABELS: Partial<Record<Project["origin"]["kind"], string>> = {
  forge: "Commit",
  folder: "Save to folder",
};

/** Adds the buttons for one file, and returns the way to update them. */
function panel(file: Output["file"]) {
  const action = (label: string, act: (output: Output) => Promise<void>, className?: string) =>
    button(label, () => reporting(async () => act(await outputOf(current(), file))), className);
  const buttons = [
    action("Copy", copyText),
    action("Download", downloadText),
    action("", send, "primary"),
  ] as const;
  fill(byId(`${file}-actions`), ...buttons);
  return unlessSame((path: string, sendLabel: string, isReady: boolean) => {
    fill(byId(`${file}-path`), path);
    fill(buttons[2], sendLabel).hidden = !sendLabel;
    for (const each of buttons) {
      each.disabled = !isReady;
      each.ariaLabel = `${each.textContent} ${path}`;
    }
  });
}

const [showFaf, showAgents] = [panel("faf"), panel("agents")];

export function showOutputs({ origin, text, faf, agents }: Project, hasAgentsMd: boolean): void {
  const sendLabel = SEND_LABELS[origin.kind] ?? "";
  showFaf(faf.path, sendLabel, !!text.trim());
  showAgents(agents.path, agents.problem ? "" : sendLabel, hasAgentsMd);
}
