// The ways a document gets into the editor: a link, a file, or a draft.

import { type Draft, type Failure, type Inspection, TEXT_BYTES } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { pack } from "../shared/pack";
import { run } from "../shared/run";
import { button, byId, fill, h, prose } from "../views/dom";
import { editor } from "./editor";

const link = byId<HTMLInputElement>("link");
const picker = byId<HTMLInputElement>("files");
let asked = 0;

function say(message: string, className: string, action?: HTMLElement | false): void {
  fill(byId("notice"), h("span", { className: `grow ${className}` }, ...prose(message)), action);
}

function replaceText(text: string, message: string): void {
  const before = editor.value;
  editor.value = text;
  editor.dispatchEvent(new Event("input", { bubbles: true }));
  say(
    message,
    "muted",
    !!before.trim() && button("Undo", () => replaceText(before, "Put the earlier text back.")),
  );
}

/** Undefined where the user has since asked for something else. */
async function latest<T extends object>(
  message: string,
  call: Promise<T | Failure>,
): Promise<T | Failure | undefined> {
  const mine = ++asked;
  say(message, "muted");
  const result = await call;
  return mine === asked ? result : undefined;
}

async function draft(input: object, page?: string): Promise<void> {
  const result = await latest("Drafting…", run<Draft>("draft_faf", pack(input), { page }));
  if (isFailure(result))
    say(
      result.message,
      "problem",
      button("Choose manifests", () => pick(draftFrom)),
    );
  else if (result) {
    const files = [...new Set(Object.values(result.evidence))].join(", ");
    replaceText(result.yaml, `Drafted from ${files}. Fill in the six Ws next.`);
  }
}

async function openLink(url: string): Promise<void> {
  const result = await latest("Reading…", run<Inspection>("inspect", pack({ url })));
  if (isFailure(result))
    say(result.message, "problem", result.error === "not_found" && button("Draft one", () => draft({ url })));
  else if (result) replaceText(result.yaml, `Read ${result.score?.source ?? result.failure?.source}.`);
}

async function textOf(file: File): Promise<string> {
  if (file.size > TEXT_BYTES) throw new Error(`${file.name} is over 256 KiB, the most that is read.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

async function openFile([file]: File[]): Promise<void> {
  if (file) replaceText(await textOf(file), `Opened ${file.name}.`);
}

async function draftFrom(files: File[]): Promise<void> {
  // A lock file counts by its name alone, and is often over the limit.
  const read = async (file: File) => [file.name, /[.-]lock/.test(file.name) ? "" : await textOf(file)];
  await draft({ files: Object.fromEntries(await Promise.all(files.map(read))) });
}

function use(files: FileList | null | undefined, act: typeof openFile): void {
  if (files?.length) act([...files]).catch((error: Error) => say(error.message, "problem"));
}

function pick(act: typeof openFile): void {
  picker.value = "";
  picker.multiple = act === draftFrom;
  picker.onchange = () => use(picker.files, act);
  picker.click();
}

export function offerSources(): void {
  byId("choose").onclick = () => pick(openFile);
  byId("manifests").onclick = () => pick(draftFrom);
  picker.onchange = () => use(picker.files, openFile);
  byId("open").onsubmit = (event) => {
    event.preventDefault();
    if (link.value.trim()) openLink(link.value);
  };
  document.ondragover = document.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") use(event.dataTransfer.files, openFile);
  };
  // The popup's "Draft one". Cleared at once, so that a reload keeps the user's edits.
  const page = new URLSearchParams(location.hash.slice(1)).get("draft");
  history.replaceState(null, "", location.pathname);
  if (page) draft({}, page);
}
