// The stored projects, to reopen or delete.

import { button, byId, fill, h } from "../views/dom";
import { current, refresh, show } from "./current";
import { say } from "./notice";
import { hasEdits, newProject, type Project } from "./project";
import * as store from "./store";

const list = byId("projects");
let shown = "";

function remove(id: string): void {
  const project = store.get(id);
  if (!project) return;
  store.remove(id);
  if (id === current().id) show(store.all()[0] ?? newProject());
  refresh();
  const restore = () => {
    // The project may have been opened and changed again since.
    const restored = store.get(id) ? { ...project, id: crypto.randomUUID() } : project;
    store.put(restored);
    show(restored);
    say(`${project.name} is back.`);
  };
  const undo = button("Bring it back", restore);
  say(`Deleted ${project.name} from the workbench.`, undo);
  undo.focus();
}

function item(project: Project): HTMLElement {
  const { id, name } = project;
  const open = button(name, () => {
    say("");
    show(store.get(id) ?? project);
  });
  open.id = `project-${id}`;
  open.ariaCurrent = `${id === current().id}`;
  if (hasEdits(project)) open.append(h("small", {}, " edited"));
  const deleteButton = h("button", { type: "button", ariaLabel: `Delete ${name}`, title: "Delete" }, "×");
  // The second click of a double-click would land on the row that has moved up.
  deleteButton.onclick = ({ detail }) => detail < 2 && remove(id);
  return h("li", {}, open, deleteButton);
}

export function showProjects(): void {
  const projects = store.all().sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
  const summary = JSON.stringify([
    current().id,
    projects.map((each) => [each.id, each.name, hasEdits(each)]),
  ]);
  if (summary === shown) return;
  shown = summary;
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  fill(list, ...projects.map(item));
  if (focused) document.getElementById(focused)?.focus();
  byId("no-projects").hidden = projects.length > 0;
}
