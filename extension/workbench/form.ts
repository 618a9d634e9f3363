// A field for each slot and command, which shows what the text says and writes back into it.

import { type Field, IGNORED, type Inspection } from "../generated/contract";
import { button, byId, fill, h, prose } from "../views/dom";
import { answer, discard } from "./answers";
import { current } from "./current";
import { redoEdit, reveal, undoEdit } from "./editor";
import { GROUPS, LABELS, type Path } from "./fields";

const form = byId<HTMLFieldSetElement>("form");

class Row {
  readonly element: HTMLElement;
  readonly input: HTMLTextAreaElement;
  private readonly ignore: HTMLInputElement;
  private readonly refusal: HTMLElement;
  private field: Field | undefined;
  private reason: string | undefined;
  /** What "does not apply" replaced, for when it is unticked again. */
  private replaced = { project: "", text: "" };

  constructor(
    readonly path: Path,
    private readonly hint: string,
  ) {
    this.refusal = h("p", { id: `${path}-refusal`, className: "problem", role: "alert" });
    this.input = h("textarea", {
      id: path,
      rows: 1,
      oninput: () => answer([path], this.input.value),
      onfocus: () => this.field?.line && reveal(this.field.line),
    });
    this.input.setAttribute("aria-describedby", `${path}-key ${this.refusal.id}`);
    this.ignore = h("input", {
      type: "checkbox",
      ariaLabel: `${LABELS[path]}: n/a`,
      onchange: () => this.toggle(),
    });
    this.element = h(
      "div",
      { className: "field" },
      h("div", {}, h("label", { htmlFor: path }, LABELS[path]), h("code", { id: `${path}-key` }, path)),
      this.input,
      h("label", { className: "ignore", title: "Does not apply" }, this.ignore, "n/a"),
      this.refusal,
    );
  }

  get isEmpty(): boolean {
    return (this.field?.state ?? "empty") === "empty" && !current().refused[this.path];
  }

  private toggle(): void {
    const { id } = current();
    if (this.ignore.checked) this.replaced = { project: id, text: this.input.value };
    const earlier = this.replaced.project === id ? this.replaced.text : "";
    answer([this.path], this.ignore.checked ? IGNORED : earlier);
  }

  show(field: Field | undefined): void {
    this.field = field;
    const refused = current().refused[this.path];
    const [isIgnored, isElsewhere] = [field?.state === "ignored", field?.text === null];
    const value = refused?.value ?? (isIgnored ? "" : (field?.text ?? ""));
    if (this.input.value !== value) this.input.value = value;
    this.input.placeholder = isIgnored ? "Does not apply" : isElsewhere ? "Set in the text" : this.hint;
    this.input.readOnly = this.ignore.disabled = isElsewhere;
    this.input.ariaInvalid = `${!!refused}`;
    this.ignore.checked = isIgnored;
    this.element.dataset.state = field?.state ?? "empty";
    this.showRefusal(refused?.reason);
  }

  private showRefusal(reason: string | undefined): void {
    // Rewriting an alert makes a screen reader say it again.
    if (reason === this.reason) return;
    this.reason = reason;
    const action = (label: string, act: () => void) => {
      const onclick = () => {
        this.input.focus();
        act();
      };
      return [" ", button(label, onclick, "plain")];
    };
    const retry = action("Try again", () => answer([this.path], this.input.value));
    const drop = action("Discard", () => discard(this.path));
    fill(this.refusal, ...(reason ? [...prose(reason), ...retry, ...drop] : []));
  }
}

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
