// The AGENTS.md that the text gives, and how it differs from the project's own.

import { getChunks, unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { AgentsMd } from "../generated/contract";
import { byId, fill, h, plural, prose } from "../views/dom";
import { changesTo, mount, normalised, theme } from "./code-view";
import type { Project, ProjectFile } from "./project";

/** Drawing costs more than all else that a key press does, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

const view = mount(byId("preview"));
let shown: { id: string; original: string | null } | undefined;
let drawnFor = "";
let timer: ReturnType<typeof setTimeout> | undefined;

function stateFor(markdown: string, original: string | null): EditorState {
  const options = { mergeControls: false, highlightChanges: false, syntaxHighlightDeletions: false };
  return EditorState.create({
    doc: normalised(markdown),
    extensions: [
      theme,
      EditorState.readOnly.of(true),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "AGENTS.md", tabindex: "0" }),
      original === null ? [] : unifiedMergeView({ original: normalised(original), ...options }),
    ],
  });
}

function difference({ path, text, problem }: ProjectFile): string {
  if (problem) return `Not merged into the project's own file: ${problem}`;
  if (text === null) return "A new file.";
  const chunks = getChunks(view.state)?.chunks ?? [];
  if (!chunks.length) return `The project's \`${path}\` is up to date.`;
  const lines = (whole: string, from: number, to: number) =>
    whole.slice(from, to).match(/.*\n|.+/g)?.length ?? 0;
  const [before, after] = [normalised(text), view.state.doc.toString()];
  const added = chunks.reduce((sum, { fromB, toB }) => sum + lines(after, fromB, toB), 0);
  const removed = chunks.reduce((sum, { fromA, toA }) => sum + lines(before, fromA, toA), 0);
  return `Merged into the project's \`${path}\`: ${plural(added, "line")} added, ${removed} removed.`;
}

function draw({ id, agents }: Project, result: AgentsMd | string): void {
  byId("preview").hidden = typeof result === "string";
  if (typeof result === "string") return void fill(byId("difference"), h("p", {}, ...prose(result)));
  if (shown?.id === id && shown.original === agents.text) {
    view.dispatch({ changes: changesTo(view.state, result.markdown) });
  } else {
    shown = { id, original: agents.text };
    view.setState(stateFor(result.markdown, agents.text));
    const first = getChunks(view.state)?.chunks[0];
    view.scrollDOM.scrollTop = first ? view.lineBlockAt(first.fromB).top - 40 : 0;
  }
  const sentences = [difference(agents), ...result.notes];
  fill(byId("difference"), ...sentences.map((sentence) => h("p", {}, ...prose(sentence))));
}

/** `result` is the reason where there is nothing to show. */
export function showPreview(project: Project, result: AgentsMd | string): void {
  clearTimeout(timer);
  if (project.id === drawnFor) timer = setTimeout(draw, PAUSE_MS, project, result);
  else draw(project, result);
  drawnFor = project.id;
}
