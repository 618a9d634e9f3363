// A stand-in for GitLab. docs/sources.md says what each answer was checked against.

import type { Handler } from "../server";
import { commitOf, isSignedIn, type Repository, sendFile, sendJson, sendPage, split } from "./repository";

const HEAD =
  '<meta property="og:site_name" content="GitLab"><meta name="csrf-param" content="authenticity_token">';

/** Projects are keyed by their full path. `prefix` is the path that GitLab is installed under. */
export const gitlab =
  (projects: Record<string, Repository>, prefix = ""): Handler =>
  ({ pathname, searchParams }, request, response) => {
    const address = decodeURIComponent(pathname.slice(prefix.length + 1));
    const [, asked, number = ""] = address.match(/^api\/v4\/projects\/(.+)\/merge_requests\/(\d+)$/) ?? [];
    const [fullPath = "", tail = ""] = (asked ?? address).split("/-/");
    const project = projects[fullPath];
    if (address === "users/sign_in") return sendPage(response, 200, HEAD, '<body data-page="sessions:new">');
    if (!project || (project.isPrivate && !isSignedIn(request))) {
      return response.writeHead(302, { location: `${prefix}/users/sign_in` }).end();
    }
    if (asked) {
      const proposed = project.branches[project.pulls?.[number] ?? ""];
      return sendJson(response, project, proposed && { iid: Number(number), sha: commitOf(proposed) });
    }
    const [route, ...names] = tail.split("/");
    const found = split(project, names.join("/"));
    if (route === "raw") return sendFile(response, found);
    if (route === "files" && searchParams.get("format") === "json")
      return sendJson(response, project, found && Object.keys(found.tree));
    const data = `data-project-id="7" data-project="${fullPath.split("/").at(-1)}" data-project-full-path="${fullPath}"`;
    return sendPage(response, 200, HEAD, `<body data-page="projects:show" ${data}>`);
  };
