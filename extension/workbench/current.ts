// The project that this tab shows. Every change to it goes through here, to the store and then the screen.

import { copyOf, newProject, type Project } from "./project";
import * as store from "./store";

const SHOWN = "shown";

let project = newProject();
let render = (): void => {};

export const current = (): Project => project;

/** Shows what this tab showed before a reload, or else the latest project, and keeps up with other tabs. */
export function start(onChange: () => void): void {
  render = onChange;
  store.migrate();
  store.watch(refresh);
  // A page in the back/forward cache hears nothing from other tabs.
  addEventListener("pageshow", refresh);
  const id = sessionStorage.getItem(SHOWN);
  show((id === null ? store.all()[0] : store.get(id)) ?? project);
}

/** A blank project is stored only once it is changed. */
export function show(next: Project): void {
  project = next;
  sessionStorage.setItem(SHOWN, next.id);
  refresh();
}

export function refresh(): void {
  project = store.get(project.id) ?? project;
  render();
}

/** Changes some fields of a project, and leaves the rest as the latest tab to write them left them. */
export function change(changes: Partial<Project>, seen = project): void {
  const stored = store.get(seen.id) ?? seen;
  // Another tab's text, which this one has not shown yet, is never written over.
  if (changes.text !== undefined && stored.text !== seen.text) store.put(copyOf(stored));
  store.put({ ...stored, ...changes });
  refresh();
}

/** For a text that the user made. */
export const changeText = (text: string, changes: Partial<Project> = {}, seen = project): void =>
  change({ ...changes, text, edited: true, touched: Date.now() }, seen);
