// The stored projects, to reopen or delete.

import { button, byId, fill, h } from "../views/dom";
import { current, refresh, show } from "./current";
import { say } from "./notice";
import { hasEdits, newProject } from "./project";
import * as store from "./store";
import { unlessSame } from "./unless-same";

const list = byId("projects");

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

interface Entry {
  id: string;
  name: string;
  isEdited: boolean;
  isShown: boolean;
}

function item({ id, name, isEdited, isShown }: Entry): HTMLElement {
  const open = button("", () => {
    say("");
    show(store.get(id) ?? current());
  });
  const afterOwner = name.lastIndexOf("/") + 1;
  const owner = h("small", { className: "owner" }, name.slice(0, afterOwner));
  fill(open, owner, name.slice(afterOwner), isEdited && h("small", {}, " edited"));
  open.id = `project-${id}`;
  open.ariaCurrent = `${isShown}`;
  const deleteButton = h("button", { type: "button", ariaLabel: `Delete ${name}`, title: "Delete" }, "×");
  // The second click of a double-click would land on the row that has moved up.
  deleteButton.onclick = ({ detail }) => detail < 2 && remove(id);
  return h("li", {}, open, deleteButton);
}

const showEntries = unlessSame((entries: Entry[]) => {
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  fill(list, ...entries.map(item));
  if (focused) document.getElementById(focused)?.focus();
  byId("no-projects").hidden = entries.length > 0;
});

export function showProjects(): void {
  const entries = store.all().map((each) => ({
    id: each.id,
    name: each.name,
    isEdited: hasEdits(each),
    isShown: each.id === current().id,
  }));
  entries.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
  showEntries(entries);
}
