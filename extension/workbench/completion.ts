// Completes the keys that the tools read, and the word for "does not apply".

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { IGNORED } from "../generated/contract";
import { LABELS } from "./fields";

/** Paths that only AGENTS.md is written from, and that the form does not ask for. */
const OTHER_PATHS = {
  "project.type": "Kind of project",
  "project.default_branch": "Default branch",
  "commands.dev": "Development command",
  "ai_instructions.warnings": "Guardrails",
  "ai_instructions.working_style": "Conventions",
  key_files: "Where things live",
  conventions: "Conventions",
  security: "Security and secrets",
};

const KNOWN = Object.entries({ ...LABELS, ...OTHER_PATHS }).map(([path, meaning]) => {
  const [section = "", key] = path.split(".");
  return { section, key, meaning };
});

const isHeading = (line: string) => /^[^\s#-]/.test(line);
const keyOf = (line: string) => line.split(":", 1)[0]?.trim();

export function complete(context: CompletionContext): CompletionResult | null {
  const { doc } = context.state;
  const line = doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const [, indent, key, typed] = before.match(/^( *)(\w+: +)?(\w*)$/) ?? [];
  if (typed === undefined || !(typed || context.explicit) || context.pos < line.to) return null;
  const from = context.pos - typed.length;
  // A shorter start would get in the way of ordinary values.
  if (key) return indent && typed.startsWith("slot") ? { from, options: [{ label: IGNORED }] } : null;

  const lines = doc.toJSON();
  if (!indent) {
    const taken = lines.filter(isHeading).map(keyOf);
    const free = [...new Set(KNOWN.map(({ section }) => section))].filter((name) => !taken.includes(name));
    return { from, options: free.map((label) => ({ label, apply: `${label}:\n  ` })) };
  }
  const heading = lines.findLastIndex((text, index) => index < line.number && isHeading(text));
  const next = lines.findIndex((text, index) => index > heading && isHeading(text));
  const [name, ...taken] = lines.slice(heading, next < 0 ? undefined : next).map(keyOf);
  const options = KNOWN.flatMap(({ section, key, meaning }) =>
    key && section === name && (key === typed || !taken.includes(key))
      ? { label: key, detail: meaning, apply: `${key}: ` }
      : [],
  );
  return { from, options };
}
