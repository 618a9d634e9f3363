// Opens a project from a link, from a local folder, or from the popup.

import type { Failure, OpenedProject } from "../../generated/contract";
import { isFailure } from "../../shared/failure";
import { call } from "../../views/call";
import { takeOver } from "../../views/hand-over";
import { say, warn } from "../notice";
import { projectsIn, rememberFolder } from "../projects/folder-handles";
import type { Project } from "../projects/project";
import * as store from "../projects/store";
import { asSource } from "./folder";
import { OpenRequest } from "./open-request";
import { findStaleLines } from "./stale";
import { newsOf, projectOf } from "./tool-result";

const ADVICE_ON_LINKS: Partial<Record<Failure["error"], string>> = {
  not_found: "To open what only you can see, go to it and open the extension's popup on that page.",
  invalid_url: "For any other forge or site, go to it and open the extension's popup on that page.",
};

export async function openLink(url: string): Promise<void> {
  const request = new OpenRequest();
  say("Reading…");
  const opened = await call("open_project", { url });
  if (!isFailure(opened)) await finish(request, opened);
  else if (request.isLatest) warn(`${opened.message} ${ADVICE_ON_LINKS[opened.error] ?? ""}`);
}

export async function openFolder(folder: FileSystemDirectoryHandle): Promise<void> {
  const request = new OpenRequest();
  say(`Reading ${folder.name}…`);
  const source = await asSource(folder);
  const opened = await call("open_project", {}, { folder: source });
  if (isFailure(opened)) return warn(opened.message);

  const earlierIds = await projectsIn(folder);
  const id = store.find((project) => earlierIds.includes(project.id))?.id ?? crypto.randomUUID();
  await rememberFolder(id, folder);
  const project: Project = { ...projectOf(opened), id, name: folder.name, origin: { kind: "folder" } };
  request.finish(project, newsOf(opened));
  await findStaleLines(project, source);
}

/** Does nothing unless the popup opened this tab. */
export async function openFromPopup(): Promise<void> {
  const request = new OpenRequest();
  const opened = await takeOver();
  if (opened) await finish(request, opened);
}

async function finish(request: OpenRequest, opened: OpenedProject): Promise<void> {
  const project = projectOf(opened);
  request.finish(project, newsOf(opened));
  await findStaleLines(project);
}
