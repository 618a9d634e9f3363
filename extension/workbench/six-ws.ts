// Six fields that read and write `human_context` in the editor's text.

import { DESCRIPTORS, type SlotView } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { byId, fill, h, prose } from "../views/dom";
import { withAnswer } from "../views/rules";
import { editor } from "./editor";

const questions = DESCRIPTORS.find(({ name }) => name === "fill_6ws")?.inputSchema.properties ?? {};

/** An answer that cannot be written into the text is kept in session storage, so that it is not lost. */
function write(field: HTMLTextAreaElement): void {
  const edited = withAnswer(editor.value, field.id, field.value);
  fill(byId("six-problem"), ...(isFailure(edited) ? prose(edited.message) : []));
  if (isFailure(edited)) sessionStorage.setItem(field.id, field.value);
  else sessionStorage.removeItem(field.id);
  if (!isFailure(edited)) editor.value = edited;
}

const fields = Object.entries<{ description: string } | undefined>(questions).map(([id, question]) => {
  const field = h("textarea", {
    id,
    rows: 1,
    placeholder: question?.description,
    oninput: () => write(field),
  });
  byId("six").append(h("label", { htmlFor: id }, id), field);
  return field;
});

/** With no slots the text is empty, or does not parse and so cannot be edited. */
export function showAnswers(slots: SlotView[], parses: boolean): void {
  for (const field of fields) {
    const slot = slots.find(({ path }) => path === `human_context.${field.id}`);
    field.disabled = !parses || slot?.text === null;
    const unwritten = sessionStorage.getItem(field.id);
    if (field !== document.activeElement)
      field.value = unwritten ?? (parses ? (slot?.text ?? "") : field.value);
  }
}
