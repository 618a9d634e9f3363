// A stand-in for GitHub's three hosts. docs/sources.md says what each answer was checked against.

import type { Handler } from "../server";
import { commitOf, isSignedIn, type Repository, sendFile, sendJson, sendPage, split } from "./repository";

export const TOKEN = "GHSAT0SECRET";

/** The handlers for repositories that are keyed by `OWNER/REPO`, by the origin that each plays. */
export function github(repositories: Record<string, Repository>): Record<string, Handler> {
  function locate(pathname: string) {
    const [, owner, name, ...rest] = decodeURIComponent(pathname).split("/");
    const repository = repositories[`${owner}/${name}`];
    const pulls = Object.entries(repository?.pulls ?? {}).map(([number, branch]) => [
      `refs/pull/${number}/head`,
      repository?.branches[branch],
    ]);
    const find = (names: string[]) =>
      repository && split(repository, names.join("/"), Object.fromEntries(pulls));
    return { fullName: `${owner}/${name}`, repository, rest, find };
  }

  const raw: Handler = ({ pathname, searchParams }, _request, response) => {
    const { repository, rest, find } = locate(pathname);
    response.setHeader("access-control-allow-origin", "*");
    sendFile(response, repository?.isPrivate && searchParams.get("token") !== TOKEN ? undefined : find(rest));
  };

  const api: Handler = ({ pathname }, _request, response) => {
    const { fullName, repository, rest, find } = locate(pathname.replace("/repos", ""));
    const [, route, ...names] = rest;
    response.setHeader("access-control-allow-origin", "*");
    let body: unknown;
    const found = find(names);
    if (repository && route === "matching-refs") {
      const refs = Object.keys(repository.branches).map((name) => ({ ref: `refs/heads/${name}` }));
      body = refs.filter(({ ref }) => ref.startsWith(`refs/${names.join("/")}`));
    } else if (route === "trees" && found?.path === "") {
      const sha = commitOf(found.tree);
      const url = `https://api.github.com/repos/${fullName}/git/blobs/${sha}`;
      const tree = Object.keys(found.tree).map((path) => ({
        path,
        mode: "100644",
        type: "blob",
        sha,
        size: 1,
        url,
      }));
      body = {
        sha,
        tree: [{ path: "folder", mode: "040000", type: "tree", sha }, ...tree],
        truncated: false,
      };
    }
    sendJson(response, repository ?? { branches: {} }, repository?.isPrivate ? undefined : body, 403);
  };

  const web: Handler = ({ pathname }, request, response) => {
    const { fullName, repository, rest, find } = locate(pathname);
    if (!repository || (repository.isPrivate && !isSignedIn(request))) return sendPage(response, 404, "");
    const [route, ...names] = rest;
    const found = find(names);
    if (route === "raw" && found) {
      const location = `https://raw.githubusercontent.com${pathname.replace("/raw/", "/")}`;
      return response
        .writeHead(302, { location: location + (repository.isPrivate ? `?token=${TOKEN}` : "") })
        .end();
    }
    if (route === "tree-list") {
      return sendJson(
        response,
        repository,
        found && found.name === commitOf(found.tree) ? { paths: Object.keys(found.tree) } : undefined,
      );
    }
    if (route === "tree" && request.headers.accept === "application/json") {
      const codeViewTreeRoute = found && {
        path: found.path || "/",
        refInfo: { name: found.name, currentOid: commitOf(found.tree) },
      };
      return sendJson(response, repository, found && { payload: { codeViewTreeRoute } });
    }
    const meta = (name: string, content: unknown) =>
      `<meta name="octolytics-dimension-repository_${name}" content="${content}">`;
    return sendPage(
      response,
      route === "raw" ? 404 : 200,
      meta("nwo", fullName) + meta("public", !repository.isPrivate),
    );
  };

  return {
    "https://github.com": web,
    "https://raw.githubusercontent.com": raw,
    "https://api.github.com": api,
  };
}
