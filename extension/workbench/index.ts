// The workbench. Data flows one way: an action changes the current project, and `render` shows it.

import type { Failure, Inspection } from "../generated/contract";
import { load } from "../shared/engine";
import { isFailure } from "../shared/failure";
import { button, byId, fill, h, prose } from "../views/dom";
import { noteList, summary } from "../views/score";
import { ask } from "./analyser";
import type { Analysis } from "./analysis";
import { change, current, refresh, start } from "./current";
import { goToLine, redoEdit, showMarks, showText, undoEdit } from "./editor";
import { showForm } from "./form";
import { offerSources } from "./open";
import { questionFor, showOutputs } from "./outputs";
import { showPreview } from "./preview";
import { showProjects } from "./project-list";
import { trySet, unsavedProjects } from "./store";

function showError(failure: Failure | undefined): void {
  const line = failure?.line;
  fill(
    byId("error"),
    failure && h("span", { className: "grow" }, ...prose(failure.message)),
    !!line && button(`Go to line ${line}`, () => goToLine(line)),
  );
}

function adoptName({ slots }: Inspection): void {
  const name = slots.find(({ path, state }) => path === "project.name" && state === "populated")?.text;
  const project = current();
  if (name && name !== project.name && project.origin.kind === "text") change({ name });
}

function showAnalysis(analysis: Analysis | null): void {
  const found = analysis?.inspection;
  const [failure, inspection] = isFailure(found) ? [found] : [undefined, found];
  const notes = inspection?.notes ?? [];
  const waiting = failure ? "Fix the error to see this." : "Open a project or fill in a slot to see this.";

  showError(failure);
  showMarks([
    ...(failure ? [{ severity: "error", message: failure.message, line: failure.line } as const] : []),
    ...notes.map(({ text, line }) => ({ severity: "warning", message: text, line }) as const),
  ]);
  fill(byId("score"), inspection ? summary(inspection.score) : h("p", { className: "muted" }, waiting));
  fill(byId("notes"), noteList(notes, goToLine));
  showForm(inspection, !failure);
  const agents = inspection && analysis?.agents;
  showPreview(current(), isFailure(agents) ? agents.message : (agents ?? waiting));
  showOutputs(current(), !!agents && !isFailure(agents));
  if (inspection) adoptName(inspection);
}

function showUnsaved(): void {
  const names = unsavedProjects().map(({ name }) => name);
  const warning = names.length
    ? `The workbench's storage is full, so only this tab holds ${names.join(", ")}. ` +
      "Press Download, or delete a project to make room."
    : "";
  if (byId("unsaved").textContent !== warning) fill(byId("unsaved"), warning);
  window.onbeforeunload = warning ? (event) => event.preventDefault() : null;
}

function render(): void {
  const project = current();
  document.title = `${project.name} · Workbench · faf-webmcp`;
  fill(byId("name"), project.name);
  showText(project);
  showProjects();
  showUnsaved();
  ask(questionFor(project), showAnalysis);
}

for (const field of [byId<HTMLInputElement>("link"), byId<HTMLSelectElement>("detail")]) {
  field.value = localStorage.getItem(field.id) ?? field.value;
  field.oninput = () => trySet(localStorage, field.id, field.value);
}
byId("detail").onchange = refresh;
byId("undo").onclick = undoEdit;
byId("redo").onclick = redoEdit;

start(render);
offerSources();
// The form calls the module as it is typed in, even while the text is blank.
load();
