// All the projects, as this tab knows them.
//
// A change shows here at once, and is written to the database straight after. Until that has succeeded it
// counts as unsaved, and Chrome asks before the tab closes. Tabs tell each other which projects they have
// written, and read those again.

import * as database from "./database";
import { forgetFolder } from "./folder-handles";
import type { Project } from "./project";

export const DAYS_UNTIL_ERASED = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

const saved = new Map<string, Project>();
const unsaved = new Map<string, database.Edit>();
/** Why the last attempt to write a project failed, by its id. */
const failures = new Map<string, Error>();

const otherTabs = new BroadcastChannel("projects");
let writes = Promise.resolve();
let onNews = (): void => {};

/** Reads the projects. From then on, `listener` is called for any change that this tab did not ask for. */
export async function open(listener: () => void): Promise<void> {
  otherTabs.onmessage = ({ data: ids }: MessageEvent<string[]>) => readAgain(ids);
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) event.preventDefault();
  });
  for (const project of await database.readAll()) saved.set(project.id, project);
  for (const { id, deletedAt } of deleted()) {
    if (deletedAt && Date.now() - deletedAt > DAYS_UNTIL_ERASED * DAY_MS) await erase(id);
  }
  onNews = listener;
}

export function get(id: string): Project | undefined {
  const edit = unsaved.get(id);
  return edit ? { ...(saved.get(id) ?? edit.project), ...edit.changes } : saved.get(id);
}

function newestFirst(): Project[] {
  const ids = new Set([...saved.keys(), ...unsaved.keys()]);
  return [...ids].flatMap((id) => get(id) ?? []).sort((a, b) => b.touched - a.touched);
}

/** The projects that are not deleted, the most recent first. */
export const all = (): Project[] => newestFirst().filter(({ deletedAt }) => !deletedAt);

export const deleted = (): Project[] => newestFirst().filter(({ deletedAt }) => deletedAt);

/** Also looks among the deleted projects, so that opening one again brings it back and does not make a twin. */
export const find = (isWanted: (project: Project) => boolean): Project | undefined =>
  all().find(isWanted) ?? deleted().find(isWanted);

/** The projects that only this tab holds because writing them failed, each with the error. */
export const failedWrites = (): { name: string; error: Error }[] =>
  [...failures].map(([id, error]) => ({ name: get(id)?.name ?? "", error }));

export const add = (project: Project): void => change(project, {});

/** Changes some fields of a project, and adds the project if it is new. */
export function change(project: Project, changes: Partial<Project>): void {
  const earlier = unsaved.get(project.id);
  unsaved.set(project.id, {
    project,
    changes: { ...earlier?.changes, ...changes },
    replacedText: earlier?.replacedText ?? (changes.text === undefined ? undefined : project.text),
  });
  writes = writes.then(writeUnsaved);
}

/** Removes a project for good, which may make room for one that did not fit. */
export async function erase(id: string): Promise<void> {
  unsaved.delete(id);
  await writes;
  await database.erase(id);
  await forgetFolder(id);
  saved.delete(id);
  failures.delete(id);
  otherTabs.postMessage([id]);
  onNews();
  writes = writes.then(writeUnsaved);
}

/** Waits for the writes that are under way, and says whether they all succeeded. */
export async function isAllSaved(): Promise<boolean> {
  await writes;
  return unsaved.size === 0;
}

async function writeUnsaved(): Promise<void> {
  for (const [id, edit] of [...unsaved]) {
    try {
      markSaved(edit, await database.write(edit));
    } catch (error) {
      failures.set(id, error as Error);
      onNews();
    }
  }
}

function markSaved(edit: database.Edit, written: Project[]): void {
  const { id } = edit.project;
  for (const project of written) saved.set(project.id, project);
  // If the user has typed on during the write, that later edit now replaces the text that was just written.
  const latest = unsaved.get(id);
  if (latest === edit) unsaved.delete(id);
  else if (latest) latest.replacedText = edit.changes.text ?? latest.replacedText;

  otherTabs.postMessage(written.map((project) => project.id));
  const hadFailed = failures.delete(id);
  const wasCopied = written.length > 1;
  if (hadFailed || wasCopied) onNews();
}

async function readAgain(ids: string[]): Promise<void> {
  for (const id of ids) {
    const project = await database.read(id);
    if (project) saved.set(id, project);
    else saved.delete(id);
    onNews();
  }
}
