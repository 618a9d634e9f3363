// Stores a project that was just read from its origin, without losing the user's edits to it in the workbench.

import { button } from "../../views/dom";
import { isSameText } from "../line-ends";
import { say } from "../notice";
import { change, show } from "../projects/current";
import { copyOf, hasEdits, type Project, type ProjectFile } from "../projects/project";
import * as store from "../projects/store";

/** What to tell the user, and the button for their next step. */
interface Outcome {
  message: string;
  action?: HTMLElement;
}

/**
 * Whether nobody else has changed a file: `found` has the text that was last read, or the one that the user was given
 * to commit.
 */
export function isAsExpected(known: ProjectFile, found: ProjectFile): boolean {
  if (found.path !== known.path) return false;
  return found.text === known.text || isSameText(found.text, known.offered);
}

/**
 * Makes a button that replaces the user's text with the one just read. Any edits are first kept as a separate
 * project.
 */
export function loadButton(label: string, read: Project): HTMLElement {
  return button(label, () => {
    const mine = store.get(read.id) ?? read;
    const hasWork = hasEdits(mine) || Object.keys(mine.refused).length > 0;
    const copy = hasWork && copyOf(mine);
    if (copy) store.add(copy);
    show(mine);
    change(mine, { ...read, refused: {}, setAside: {}, deletedAt: undefined });
    say(copy ? `Loaded it. Your text is under Projects, as ${copy.name}.` : "Loaded it.");
  });
}

/**
 * Stores the project that was just `read`. If the user has edits, they stay, and the outcome has a button that
 * replaces them. Otherwise its message is `news`.
 */
export function storeKeepingEdits(read: Project, news: string): Outcome {
  const mine = store.get(read.id) ?? read;
  // No AGENTS.md is read from a website, so one that the user has picked or dropped for this project is kept.
  const agents = read.origin.kind === "link" ? mine.agents : read.agents;
  const latest = { origin: read.origin, agents, touched: read.touched, deletedAt: undefined };

  if (!hasEdits(mine) || mine.text === read.text) {
    change(mine, { ...latest, faf: read.faf, text: read.text, edited: false });
    return { message: news };
  }
  if (isAsExpected(mine.faf, read.faf)) {
    change(mine, { ...latest, faf: { ...mine.faf, ...read.faf } });
    const message = `Your edits to ${read.name} are still here.`;
    return { message, action: loadButton("Start again", { ...read, agents }) };
  }
  // `faf` keeps the text that the edits started from, so that Commit and Save notice that the file has changed since.
  change(mine, latest);
  const message = `\`${read.faf.path}\` in ${read.name} is not the one that your edits here started from.`;
  return { message, action: loadButton("Load that version", { ...read, agents }) };
}
