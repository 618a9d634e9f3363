// "Save to folder", which never writes over a file that has changed since it was read.

import { change } from "./current";
import { read, write } from "./folder";
import { folderOf } from "./folder-handles";
import { say, warn } from "./notice";
import type { Output } from "./project";
import { loadButton } from "./receive";
import * as store from "./store";

function changedOnDisk({ project, file, path }: Output, found: string | null): void {
  const stopped = `Nothing was saved: \`${path}\` has changed in the folder.`;
  if (file === "faf" && found !== null) {
    const theirs = { ...project, text: found, faf: { path, text: found }, edited: false };
    warn(stopped, loadButton("Load that version", theirs));
  } else {
    change({ [file]: { path, text: found } }, project);
    const now = found === null ? "It is gone" : "The preview is now merged into its new text";
    warn(`${stopped} ${now}. Press Save to folder again to write it.`);
  }
}

export async function save(output: Output): Promise<void> {
  const { project, file, path, text } = output;
  const folder = await folderOf(project.id);
  if (!folder || (await folder.requestPermission({ mode: "readwrite" })) !== "granted")
    return warn("Chrome did not allow saving to the folder. Press Download instead.");
  const found = await read(folder, path);
  if (found !== project[file].text && found !== text) return changedOnDisk(output, found);
  await write(folder, path, text);
  change({ [file]: { path, text } }, project);
  if (file === "faf" && store.get(project.id)?.text === text) change({ edited: false }, project);
  say(`Saved \`${path}\` in ${folder.name}.`);
}
