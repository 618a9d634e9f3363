// The text area, its line numbers, and the line of an error.

import type { Failure } from "../generated/contract";
import { button, byId, fill, h, prose } from "../views/dom";

export const editor = byId<HTMLTextAreaElement>("yaml");
const gutter = byId("gutter");

editor.onscroll = () => {
  gutter.scrollTop = editor.scrollTop;
};

function selectLine(line: number): void {
  const lines = editor.value.split("\n", line);
  const end = lines.join("\n").length;
  editor.focus();
  editor.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
  editor.scrollTop = (line - 5) * Number.parseFloat(getComputedStyle(editor).lineHeight);
}

export function showLines(failure: Failure | null): void {
  const numbers = editor.value
    .split("\n")
    .map((_, index) => index + 1)
    .join("\n");
  if (gutter.textContent !== numbers) gutter.textContent = numbers;
  const line = failure?.line;
  editor.ariaInvalid = `${!!failure}`;
  editor.style.setProperty("--line-number", `${line ?? -1}`);
  fill(
    byId("error"),
    failure && h("span", { className: "grow" }, ...prose(failure.message)),
    !!line && button(`Go to line ${line}`, () => selectLine(line)),
  );
}
