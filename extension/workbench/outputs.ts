// The buttons that take each file out of the workbench: to the clipboard, a download, its folder or its forge.

import { isFailure } from "../shared/failure";
import { button, byId, fill } from "../views/dom";
import { CLIPBOARD_REFUSED, copy, download } from "../views/export";
import { agentsMd, type Question } from "./analysis";
import { commit } from "./commit";
import { current } from "./current";
import { reporting, say, warn } from "./notice";
import { nameOf, type Output, type Project } from "./project";
import { save } from "./save";
import { unlessSame } from "./unless-same";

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

async function copyText({ path, text }: Output): Promise<void> {
  if (await copy(text)) say(`Copied \`${path}\`.`);
  else warn(CLIPBOARD_REFUSED);
}

async function downloadText({ path, text }: Output): Promise<void> {
  download(nameOf(path), text);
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
