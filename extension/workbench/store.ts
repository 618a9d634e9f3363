// The projects, each under a key of its own in `localStorage`.
//
// That store is written at once, so a reload straight after a key press loses nothing, and it tells other
// tabs. A project that does not fit stays in this tab's memory until there is room.

import { copyOf, newProject, type Project } from "./project";

/** The format's version is in the key, so that no release overwrites what a later one wrote. */
const PREFIX = "project.v1:";

const unsaved = new Map<string, Project>();
/** Spares parsing a long text again after each key press. */
const parsed = new Map<string, { json: string; project: Project }>();

export function get(id: string): Project | undefined {
  const json = localStorage.getItem(PREFIX + id);
  if (unsaved.has(id) || json === null) return unsaved.get(id);
  if (parsed.get(id)?.json !== json) parsed.set(id, { json, project: JSON.parse(json) });
  return parsed.get(id)?.project;
}

/** The most recent first. */
export function all(): Project[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...ids].flatMap((id) => get(id) ?? []).sort((a, b) => b.touched - a.touched);
}

/** Whether there was room. */
export function trySet(storage: Storage, key: string, value: string): boolean {
  try {
    storage.setItem(key, value);
    return true;
  } catch (error) {
    if ((error as Error).name === "QuotaExceededError") return false;
    throw error;
  }
}

export function put(project: Project): void {
  const json = JSON.stringify(project);
  if (!trySet(localStorage, PREFIX + project.id, json)) return void unsaved.set(project.id, project);
  unsaved.delete(project.id);
  parsed.set(project.id, { json, project });
}

export function remove(id: string): void {
  localStorage.removeItem(PREFIX + id);
  unsaved.delete(id);
  parsed.delete(id);
  unsaved.forEach(put);
}

export const unsavedProjects = (): Project[] => [...unsaved.values()];

/** Calls `listener` when another tab has changed the store. */
export function watch(listener: () => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    // What did not fit here must neither hide nor overwrite what the other tab has saved since.
    const mine = unsaved.get(key.slice(PREFIX.length));
    if (mine && newValue !== null) {
      unsaved.delete(mine.id);
      put(copyOf(mine));
    }
    if (newValue === null) unsaved.forEach(put);
    listener();
  });
}

/** 0.1.0 kept one text, under `yaml`. Its other two keys, `link` and `detail`, are still in use. */
export function migrate(): void {
  const text = localStorage.getItem("yaml");
  if (text === null) return;
  if (text.trim()) put(newProject({ text, edited: true }));
  if (!unsaved.size) localStorage.removeItem("yaml");
}
