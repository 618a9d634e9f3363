// From a repository to committed files, through the forge's own pages.

import { expect, popup } from "./support";
import { expectAccessiblePage } from "./support/accessible";
import { test, USER } from "./support/gitea";
import { named, repository, Workbench } from "./support/workbench";

const RULES =
  "# House rules\n\nAsk before adding a dependency: we vet each one.\n\n- Keep `é` & <b> as they are.\n";

async function opens(chrome, action) {
  const [page] = await Promise.all([chrome.context.waitForEvent("page"), action()]);
  return page;
}

test("a private Gitea repository gets both files, and its hand-written text stays whole @once", async ({
  chrome,
  gitea,
}) => {
  test.slow();
  const root = await gitea.create("garden", {
    main: { "AGENTS.md": RULES, "Cargo.toml": "[package]\nname = 'garden'\n", "src/main.rs": "" },
  });
  const committed = (path) => gitea.api(`/repos/${USER}/garden/raw/${path}`);
  const commit = async (page) => {
    await page.getByRole("button", { name: "Commit Changes" }).click();
    await expect(page).not.toHaveURL(/\/_(new|edit)\//, { timeout: 30_000 });
  };
  const site = await chrome.context.newPage();
  await gitea.signIn(site);
  await site.goto(root);
  const view = await popup(chrome, site);
  await view.shows("Off");
  await view.press("Score this page");
  await view.shows("This project has no .faf file");
  const bench = new Workbench(await opens(chrome, () => view.press("Draft one")));
  await expect(bench.field("Name")).toHaveValue("garden");
  await bench.field("Who").fill("Growers & sellers: 100% #1 é");

  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("name the file project.faf");
  const newFile = await opens(chrome, () => bench.press("Open gitea.test"));
  // Gitea's script, which also draws the editor, misses a name that is typed before it has started.
  await expect(newFile.locator(".monaco-editor").getByText("garden")).toBeVisible();
  await newFile.locator("#file-name").fill("project.faf");
  await commit(newFile);
  expect(await committed("project.faf")).toBe(await bench.download("project.faf"));

  await bench.page.bringToFront();
  await bench.press("Commit AGENTS.md");
  await expect(bench.notice).toContainText("paste over it");
  await expectAccessiblePage(bench.page);
  const editFile = await opens(chrome, () => bench.page.keyboard.press("Enter"));
  await editFile.locator(".monaco-editor").getByText("House rules").click();
  await editFile.keyboard.press("ControlOrMeta+A");
  await editFile.keyboard.press("ControlOrMeta+V");
  await commit(editFile);
  const agents = await committed("AGENTS.md");
  expect(agents).toBe(await bench.download("AGENTS.md"));
  expect(agents).toContain("cargo test");
  expect(agents.replace(/\n<!-- faf:start -->.*<!-- faf:end -->\n/s, "")).toBe(RULES);
});

test("a text goes in the address or else by the clipboard, and a committed file is next edited @once", async ({
  chrome,
  web,
}) => {
  const bench = await Workbench.open(chrome);
  repository(web, "r");
  await bench.openRepository("o/r");
  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("no changes");

  const filled = await opens(chrome, () => bench.press("Commit AGENTS.md"));
  await filled.waitForURL(/github/);
  await bench.page.bringToFront();
  expect(new URL(filled.url()).searchParams.get("value")).toBe(await bench.download("AGENTS.md"));

  const commitAgentsMd = async () => {
    await bench.page.bringToFront();
    await bench.press("Commit AGENTS.md");
    const page = await opens(chrome, () => bench.press("Open github.com"));
    await page.waitForURL(/github/);
    return page.url();
  };
  await bench.replaceText(`${named("r")}  goal: ${"long ".repeat(2000)}end\n`);
  expect(await commitAgentsMd()).toMatch(/^https:\/\/github.com\/o\/r\/new\/\w+\?filename=AGENTS(\.|%2E)md$/);
  await bench.page.bringToFront();
  expect(await bench.clipboard()).toContain("long end");
  await bench.press("I have committed it");
  await bench.field("Who").fill("Growers");
  expect(await commitAgentsMd()).toMatch(/^https:\/\/github.com\/o\/r\/edit\/\w+\/AGENTS.md$/);
});

test("a file is not committed over until it has been read lately, and as the edits found it @once", async ({
  chrome,
  web,
}) => {
  const bench = await Workbench.open(chrome);
  const commit = async (outcome) => {
    await bench.press("Commit project.faf");
    await expect(bench.notice).toContainText(outcome);
  };
  const readAgain = async (offer) => {
    await bench.page.reload();
    await bench.openLink("o/r");
    await expect(bench.button(offer)).toBeVisible();
  };
  repository(web, "r");
  await bench.openRepository("o/r");
  await bench.append("# mine");
  await bench.page.clock.setSystemTime(Date.now() + 2 * 3600_000);
  await commit("may have changed");
  await readAgain("Start again");
  await commit("paste over it");

  repository(web, "r", named("theirs"));
  await readAgain("Load that version");
  await commit("may have changed");
  await readAgain("Load that version");
  await bench.press("Load that version");
  await bench.press("Undo");
  await commit("paste over it");
  expect(await bench.clipboard()).toContain("# mine");
});
