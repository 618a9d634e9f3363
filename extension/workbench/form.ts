// A field for each slot and command, which shows what the text says and writes back into it.

import { IGNORED, type Inspection } from "../generated/contract";
import { button, byId, h } from "../views/dom";
import { answer } from "./answers";
import { current } from "./current";
import { redoEdit, undoEdit } from "./editor";
import { GROUPS, type Path } from "./fields";
import { Row } from "./form-row";

const form = byId<HTMLFieldSetElement>("form");

const groups = Object.entries(GROUPS).map(([title, hints]) => {
  const rows = Object.entries(hints).map(([path, hint]) => new Row(path as Path, hint));
  const emptyPaths = () => rows.filter((row) => row.isEmpty).map((row) => row.path);
  const ignoreRest = button("Mark the rest n/a", () => answer(emptyPaths(), IGNORED), "plain");
  ignoreRest.ariaLabel = `${title}: Mark the rest n/a`;
  const heading = h("div", { className: "row" }, h("h3", { className: "grow" }, title), ignoreRest);
  form.append(h("div", { role: "group", ariaLabel: title }, heading, ...rows.map((row) => row.element)));
  return { rows, ignoreRest };
});
const rows = groups.flatMap((group) => group.rows);

form.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redoEdit : undoEdit)();
  }
  const index = rows.findIndex(({ input }) => input === event.target);
  if (key === "enter" && index >= 0 && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    rows.find((row, other) => other > index && row.isEmpty)?.input.focus();
  }
};

let shownProject = "";

/** With no inspection the text is blank, or has an error and so cannot be edited from here. */
export function showForm(inspection: Inspection | undefined, canEdit: boolean): void {
  form.disabled = !canEdit;
  // With every field disabled, the keyboard needs another way to scroll them.
  byId("answers").tabIndex = canEdit ? -1 : 0;
  // A text has errors for a moment whenever a line is typed, and the form should not flash empty.
  if (!canEdit && shownProject === current().id) return;
  shownProject = current().id;
  const fields = inspection ? [...inspection.slots, ...inspection.commands] : [];
  for (const row of rows) row.show(fields.find(({ path }) => path === row.path));
  for (const { rows, ignoreRest } of groups) ignoreRest.disabled = !rows.some((row) => row.isEmpty);
}
