// Adds `gitea` to the fixtures: a real server that plays `GITEA`, shared by the tests of one worker.
// So each test gives its repositories names of their own.

import { findGitea, GITEA, Gitea } from "../../../xtask/browser/forges/gitea";
import { test as base } from ".";

export { GITEA, USER } from "../../../xtask/browser/forges/gitea";

export const test = base.extend({
  giteaServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const program = findGitea();
      const server = program && (await Gitea.start(program));
      await use(server);
      await server?.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  gitea: async ({ giteaServer, web }, use) => {
    test.skip(!giteaServer, "Gitea is not installed");
    web.host(GITEA, giteaServer.handle);
    await use(giteaServer);
  },
});
