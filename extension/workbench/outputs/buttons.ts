// The buttons that take each file out of the workbench: to the clipboard, a download, its folder or its forge.

import { button, byId, fill } from "../../views/dom";
import { CLIPBOARD_REFUSED, copy, download } from "../../views/export";
import { reporting, say, warn } from "../notice";
import { current } from "../projects/current";
import { type FileRole, fileName, type Origin, type Project } from "../projects/project";
import { unlessSame } from "../unless-same";
import { commit } from "./commit";
import { save } from "./save";
import { textFor } from "./text";

/**
 * The label of the button that sends a file back to its origin. The origins that are not listed have no such button.
 */
const SEND_LABELS: Partial<Record<Origin["kind"], string>> = { forge: "Commit", folder: "Save to folder" };

let isSending = false;

async function copyFile(role: FileRole): Promise<void> {
  const project = current();
  if (await copy(await textFor(project, role))) say(`Copied \`${project[role].path}\`.`);
  else warn(CLIPBOARD_REFUSED);
}

async function downloadFile(role: FileRole): Promise<void> {
  const project = current();
  const name = fileName(project[role].path);
  // Chrome drops the dot that a download's name starts with, which would turn `.faf` into `faf`.
  const usableName = name.startsWith(".") ? `project${name}` : name;
  download(usableName, await textFor(project, role));
  if (usableName !== name)
    say(`Downloaded as \`${usableName}\`, since Chrome cannot name a download \`${name}\`.`);
}

/** A press during a save or a commit is ignored, so a double click acts once. */
async function sendFile(role: FileRole): Promise<void> {
  if (isSending) return;
  isSending = true;
  try {
    await (current().origin.kind === "forge" ? commit(role) : save(current(), role));
  } finally {
    isSending = false;
  }
}

/** Adds the buttons for one file, and returns the function that updates them. */
function addButtons(role: FileRole) {
  const sendButton = button("", () => reporting(() => sendFile(role)), "primary");
  const buttons = [
    button("Copy", () => reporting(() => copyFile(role))),
    button("Download", () => reporting(() => downloadFile(role))),
    sendButton,
  ];
  fill(byId(`${role}-actions`), ...buttons);

  return unlessSame((path: string, sendLabel: string | undefined, hasText: boolean) => {
    fill(byId(`${role}-path`), path);
    fill(sendButton, sendLabel);
    sendButton.hidden = !sendLabel;
    for (const each of buttons) {
      each.disabled = !hasText;
      each.ariaLabel = `${each.textContent} ${path}`;
    }
  });
}

const updateFafButtons = addButtons("faf");
const updateAgentsButtons = addButtons("agents");

export function showButtons({ origin, text, faf, agents }: Project, hasAgentsMd: boolean): void {
  const sendLabel = SEND_LABELS[origin.kind];
  updateFafButtons(faf.path, faf.problem ? undefined : sendLabel, text.trim() !== "");
  updateAgentsButtons(agents.path, agents.problem ? undefined : sendLabel, hasAgentsMd);
}
