// A project as the workbench keeps it. This is the stored format: a change needs a new version in store.ts.

import type { ForgeEditor } from "../generated/contract";

export interface ProjectFile {
  path: string;
  /** As it was last read or saved. Null where the project has no such file. */
  text: string | null;
  /** Why a file that exists could not be read. It is then never saved or committed over. */
  problem?: string | null;
  /** When a forge was last known to have that text, in milliseconds since 1970. */
  seen?: number;
}

/** Where a project came from, which decides where its files can go back to. */
export type Origin =
  | { kind: "forge"; editor: ForgeEditor }
  /** Its handle is in folder-handles.ts, under the project's id. */
  | { kind: "folder" }
  /** A site, or a version on a forge that takes no commits. */
  | { kind: "link" }
  /** Typed here, or opened as loose files. It goes by the name that its text gives. */
  | { kind: "text" }
  | { kind: "copy" };

export interface Project {
  id: string;
  name: string;
  origin: Origin;
  faf: ProjectFile;
  agents: ProjectFile;
  /** What the editor shows, with the file's own line ends. */
  text: string;
  /** Whether `text` is someone's work, and not just what was read or drafted. */
  edited: boolean;
  /** Answers that could not be written into the text, by path. */
  refused: Record<string, { value: string; reason: string }>;
  /** When it was last opened or changed, in milliseconds since 1970. */
  touched: number;
}

export const newProject = (known: Partial<Project> = {}): Project => ({
  id: crypto.randomUUID(),
  name: "Untitled",
  origin: { kind: "text" },
  faf: { path: "project.faf", text: null },
  agents: { path: "AGENTS.md", text: null },
  text: "",
  edited: false,
  refused: {},
  touched: Date.now(),
  ...known,
});

/** Whether it holds work that is not in the project's own file. */
export const hasEdits = ({ edited, text, faf }: Project): boolean => edited && text !== faf.text;

/** Keeps a project's text where that is about to be replaced. */
export const copyOf = ({ name, text, faf, agents, refused }: Project): Project =>
  newProject({ name: `${name} (copy)`, origin: { kind: "copy" }, text, faf, agents, refused, edited: true });

/** One of a project's two files, with the text that it should have. */
export interface Output {
  project: Project;
  file: "faf" | "agents";
  path: string;
  text: string;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
