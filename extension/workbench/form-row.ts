// One field of the form: a slot or a command, its key, and its box for "does not apply".

import { type Field, IGNORED, type SlotState } from "../generated/contract";
import { button, fill, h, prose } from "../views/dom";
import { answer, discard } from "./answers";
import { current } from "./current";
import { reveal } from "./editor";
import { LABELS, type Path } from "./fields";
import { unlessSame } from "./unless-same";

export class Row {
  readonly element: HTMLElement;
  readonly input: HTMLTextAreaElement;
  private readonly ignore: HTMLInputElement;
  private readonly refusal: HTMLElement;
  private field: Field | undefined;
  /** What "does not apply" replaced, for when it is unticked again. */
  private replaced = { project: "", text: "" };

  constructor(
    readonly path: Path,
    private readonly hint: string,
  ) {
    const key = h("code", { id: `${path}-key` }, path);
    this.refusal = h("p", { id: `${path}-refusal`, className: "problem", role: "alert" });
    this.input = h("textarea", {
      id: path,
      rows: 1,
      oninput: () => this.write(),
      onfocus: () => this.field?.line && reveal(this.field.line),
    });
    this.input.setAttribute("aria-describedby", `${key.id} ${this.refusal.id}`);
    this.ignore = h("input", {
      type: "checkbox",
      ariaLabel: `${LABELS[path]}: n/a`,
      onchange: () => this.toggle(),
    });
    this.element = h(
      "div",
      { className: "field" },
      h("div", {}, h("label", { htmlFor: path }, LABELS[path]), key),
      this.input,
      h("label", { className: "ignore", title: "Does not apply" }, this.ignore, "n/a"),
      this.refusal,
    );
  }

  get isEmpty(): boolean {
    return (this.field?.state ?? "empty") === "empty" && !current().refused[this.path];
  }

  show(field: Field | undefined): void {
    this.field = field;
    const [state, refused] = [field?.state ?? "empty", current().refused[this.path]];
    const value = refused?.value ?? (state === "ignored" ? "" : (field?.text ?? ""));
    if (this.input.value !== value) this.input.value = value;
    this.ignore.checked = state === "ignored";
    this.showState(state, field?.text === null);
    this.showRefusal(refused?.reason);
  }

  private readonly showState = unlessSame((state: SlotState, isElsewhere: boolean) => {
    this.element.dataset.state = state;
    this.input.placeholder =
      state === "ignored" ? "Does not apply" : isElsewhere ? "Set in the text" : this.hint;
    this.input.readOnly = this.ignore.disabled = isElsewhere;
  });

  private readonly showRefusal = unlessSame((reason: string | undefined) => {
    const actions = [
      button("Try again", () => this.write(), "plain"),
      " ",
      button("Discard", () => discard(this.path), "plain"),
    ];
    if (this.refusal.contains(document.activeElement)) this.input.focus();
    this.input.ariaInvalid = `${!!reason}`;
    fill(this.refusal, ...(reason ? [...prose(reason), " ", ...actions] : []));
  });

  private write(): void {
    answer([this.path], this.input.value);
  }

  private toggle(): void {
    const { id } = current();
    if (this.ignore.checked) this.replaced = { project: id, text: this.input.value };
    const earlier = this.replaced.project === id ? this.replaced.text : "";
    answer([this.path], this.ignore.checked ? IGNORED : earlier);
  }
}
