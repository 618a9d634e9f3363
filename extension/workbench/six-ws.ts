// Six fields that read and write `human_context` in the editor's text.

import { DESCRIPTORS, type SlotView } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { withAnswer } from "../shared/rules";
import { byId, fill, h, prose } from "../views/dom";
import { editor } from "./editor";

const questions = DESCRIPTORS.find(({ name }) => name === "fill_6ws")?.inputSchema.properties ?? {};

function write(field: HTMLTextAreaElement): void {
  const edited = withAnswer(editor.value, field.id, field.value);
  fill(byId("six-problem"), ...(isFailure(edited) ? prose(edited.message) : []));
  // An answer that could not be written stays in its field.
  field.toggleAttribute("data-unwritten", isFailure(edited));
  if (!isFailure(edited)) editor.value = edited;
}

const fields = Object.entries<{ description: string } | undefined>(questions).map(([id, question]) => {
  const field = h("textarea", {
    id,
    rows: 1,
    placeholder: question?.description,
    oninput: () => write(field),
  });
  field.dataset.kept = "";
  byId("six").append(h("label", { htmlFor: id }, id), field);
  return field;
});

/** With no slots the text is empty, or does not parse and so cannot be edited. */
export function showAnswers(slots: SlotView[], parses: boolean): void {
  for (const field of fields) {
    const slot = slots.find(({ path }) => path === `human_context.${field.id}`);
    field.disabled = !parses || slot?.text === null;
    if (parses && field !== document.activeElement && !field.hasAttribute("data-unwritten"))
      field.value = slot?.text ?? "";
  }
}
