// The editor for the text of the .faf file. The form's answers arrive here as edits, so both share one undo history.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, invertedEffects, redo, undo } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, StateEffect, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Note } from "../../generated/contract";
import { byId } from "../../views/dom";
import { afterEdit, hasMixedEnds, normalised } from "../line-ends";
import { changeText, current } from "../projects/current";
import type { Project } from "../projects/project";
import { changesTo, mount, theme } from "./code-view";
import { complete } from "./completion";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--key)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: "var(--fair)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)", fontStyle: "italic" },
]);

/** Marks a change that came from the project, and so is not reported back to it. */
const fromProject = Annotation.define<true>();

/** The editor's own history knows no line ends. So where they are mixed, it also keeps the text before each change. */
const earlierText = StateEffect.define<string>();

/** The exact text that an undo or a redo has gone back to, if one was kept. */
function restoredText({ transactions, state }: ViewUpdate): string | undefined {
  const kept = transactions.flatMap(({ effects }) => effects).filter((effect) => effect.is(earlierText));
  return kept.find(({ value }) => normalised(value) === state.doc.toString())?.value;
}

const extensions = [
  theme,
  yaml(),
  syntaxHighlighting(colours),
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  history(),
  invertedEffects.of(({ docChanged }) =>
    docChanged && hasMixedEnds(shown.text) ? [earlierText.of(shown.text)] : [],
  ),
  autocompletion({ override: [complete], icons: false }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  placeholder("Type or paste YAML, or fill in the form."),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "project.faf", tabindex: "0" }),
  // Dropped files are opened by the page, and not pasted into the text.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
  EditorView.updateListener.of((update) => {
    if (!update.docChanged || update.transactions.some((each) => each.annotation(fromProject))) return;
    const project = current();
    shown.text = restoredText(update) ?? afterEdit(shown.text, update, project.faf.text ?? project.text);
    changeText(project, shown.text);
  }),
];

const view = mount(byId("editor"));
/** The project in the editor, and its text with the file's own line ends, which the editor does not keep. */
let shown = { id: "", text: "" };
/** Each project keeps its undo history while another is shown. */
const states = new Map<string, EditorState>();

export function showText({ id, text }: Project, isUndoable: boolean): void {
  if (id === shown.id && text === shown.text) return;
  if (id !== shown.id) {
    states.set(shown.id, view.state);
    view.setState(states.get(id) ?? EditorState.create({ doc: normalised(text), extensions }));
  }
  view.dispatch({
    changes: changesTo(view.state, text),
    annotations: [fromProject.of(true), Transaction.addToHistory.of(isUndoable)],
  });
  shown = { id, text };
}

const lineAt = (number: number) => view.state.doc.line(Math.min(number, view.state.doc.lines));

export function showMarks(severity: "error" | "warning", notes: Note[]): void {
  const marks = notes.flatMap(({ line, text: message }) => {
    if (!line) return [];
    const { from, to, text } = lineAt(line);
    return { severity, message, from: from + Math.max(text.search(/\S/), 0), to };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** Brings a line into view, and leaves the focus and the page's own scroll where they are. */
export function reveal(line: number): void {
  const { from, to } = lineAt(line);
  const { top, height } = view.lineBlockAt(from);
  view.dispatch({ selection: { anchor: to } });
  view.scrollDOM.scrollTop = top - (view.scrollDOM.clientHeight - height) / 2;
}

export function goToLine(line: number): void {
  const { from, to } = lineAt(line);
  view.focus();
  view.dispatch({
    selection: { anchor: to, head: from },
    effects: EditorView.scrollIntoView(from, { y: "center" }),
  });
}

export const undoEdit = (): boolean => undo(view);
export const redoEdit = (): boolean => redo(view);
