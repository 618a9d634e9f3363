// From a repository to committed files, through the forge's own pages.

import { gitlab } from "../../xtask/browser/forges/gitlab";
import { commitOf, SESSION } from "../../xtask/browser/forges/repository";
import { expect, popup } from "./support";
import { expectAccessiblePage } from "./support/accessible";
import { test, USER } from "./support/gitea";
import { named, opens, playGitHub, Workbench } from "./support/workbench";

const RULES =
  "# House rules\n\nAsk before adding a dependency: we vet each one.\n\n- Keep `é` & <b> as they are.\n";

const MAIN = { "project.faf": named("r"), "AGENTS.md": RULES };

/** Presses Commit, then the button that follows the steps, and returns the forge's page. */
async function commitByHand(chrome, bench, path, host = "github.com") {
  await bench.page.bringToFront();
  await bench.press(`Commit ${path}`);
  const page = await opens(chrome, () => bench.press(`Open ${host}`));
  await page.waitForURL(/^https:/);
  await bench.page.bringToFront();
  return page;
}

/** Opens the project of a forge's page in the workbench, through the popup. */
async function openFromPopup(chrome, page, label = "Edit in the workbench") {
  const view = await popup(chrome, page);
  await view.shows("Score this page");
  await view.press("Score this page");
  await view.shows(label);
  const bench = new Workbench(await opens(chrome, () => view.press(label)));
  await expect(bench.title).not.toHaveText("Untitled");
  return bench;
}

test("a private Gitea repository gets both files, and its hand-written text stays whole @once", async ({
  chrome,
  gitea,
}) => {
  test.slow();
  const root = await gitea.create("garden", {
    main: { "AGENTS.md": `\ufeff${RULES}`, "Cargo.toml": "[package]\nname = 'garden'\n", "src/main.rs": "" },
  });
  const committed = (path) => gitea.api(`/repos/${USER}/garden/raw/${path}`);
  const commit = async (page) => {
    await page.getByRole("button", { name: "Commit Changes" }).click();
    await expect(page).not.toHaveURL(/\/_(new|edit)\//, { timeout: 30_000 });
  };
  const site = await chrome.context.newPage();
  await gitea.signIn(site);
  await site.goto(root);
  const bench = await openFromPopup(chrome, site, "Draft one");
  await expect(bench.field("Name")).toHaveValue("garden");
  await bench.field("Who").fill("Growers & sellers: 100% #1 é");

  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("name the file project.faf");
  const newFile = await opens(chrome, () => bench.press("Open gitea.test"));
  // Gitea's script, which also draws the editor, misses a name that is typed before it has started.
  await newFile.locator(".monaco-editor .view-lines").click();
  await newFile.keyboard.press("ControlOrMeta+V");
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
  // Reading it as text takes off one byte-order mark.
  expect(`\ufeff${agents}`).toBe(await bench.download("AGENTS.md"));
  expect(agents).toContain("cargo test");
  expect(agents.replace(/\n<!-- faf:start -->.*<!-- faf:end -->\n/s, "")).toBe(RULES);

  await bench.page.bringToFront();
  await bench.field("Why").fill("To grow");
  for (const path of ["project.faf", "AGENTS.md"])
    await expect(await commitByHand(chrome, bench, path, "gitea.test")).toHaveURL(
      `${root}/_edit/main/${path}`,
    );
});

test("a text goes by the clipboard, never in the address, and a committed file is next edited @once", async ({
  chrome,
  web,
}) => {
  const branches = { trunk: { "project.faf": named("r") } };
  playGitHub(web, { "o/r": { branches } });
  const bench = await Workbench.open(chrome);
  await bench.openRepository("o/r");
  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("no changes");

  const empty = await commitByHand(chrome, bench, "AGENTS.md");
  expect(empty.url()).toMatch(/^https:\/\/github.com\/o\/r\/new\/trunk\?filename=AGENTS(\.|%2E)md$/);
  expect(await bench.clipboard()).toContain("faf:start");
  await bench.press("I have committed it");
  await expect(bench.notice).toContainText("does not have this text yet");

  // The forge's editor has changed the line ends, and the user does not say that they have committed.
  const committed = (await bench.download("AGENTS.md")).replaceAll("\n", "\r\n");
  branches.trunk = { ...branches.trunk, "AGENTS.md": committed };
  await bench.field("Who").fill("Growers");
  await expect(await commitByHand(chrome, bench, "AGENTS.md")).toHaveURL(
    "https://github.com/o/r/edit/trunk/AGENTS.md",
  );
});

test("someone else's newer commit is never pasted over @once", async ({ chrome, web }) => {
  const branches = { main: MAIN };
  playGitHub(web, { "o/r": { branches } });
  const bench = await Workbench.open(chrome);
  await bench.openRepository("o/r");
  await bench.append("# mine");

  // It comes while the steps are being read.
  await bench.press("Commit AGENTS.md");
  await expect(bench.notice).toContainText("paste over it");
  branches.main = { "project.faf": named("theirs"), "AGENTS.md": `${RULES}Never push.\n` };
  await bench.press("Open github.com");
  await expect(bench.notice).toContainText("Nothing was committed");
  await bench.press("Commit AGENTS.md");
  await bench.press("Merge into that version");
  await commitByHand(chrome, bench, "AGENTS.md");
  expect(await bench.clipboard()).toContain("Never push.");

  await bench.openLink("o/r");
  await expect(bench.notice).toContainText("is not the one that your edits here started from");
  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("Nothing was committed");
  await bench.press("Load that version");
  await bench.expectText(named("theirs"));
  await bench.press("Undo");
  await commitByHand(chrome, bench, "project.faf");
  expect(await bench.clipboard()).toContain("# mine");
});

for (const [forge, root, edit] of [
  ["GitHub", "https://github.com/o/r", "edit"],
  ["GitLab", "https://code.test/o/r", "-/edit"],
]) {
  test(`a private ${forge} repository is read again through its tab, and not committed to without one @once`, async ({
    chrome,
    web,
  }) => {
    const branches = { trunk: MAIN };
    const repositories = { "o/r": { branches, isPrivate: true } };
    playGitHub(web, repositories);
    web.host("https://code.test", gitlab(repositories));
    await chrome.context.addCookies([{ ...SESSION, url: new URL(root).origin }]);
    const home = await chrome.open(root);
    const bench = await openFromPopup(chrome, home);

    branches.trunk = { ...MAIN, "AGENTS.md": `${RULES}Never push.\n` };
    await bench.press("Commit AGENTS.md");
    await bench.press("Merge into that version");
    const editor = await commitByHand(chrome, bench, "AGENTS.md", new URL(root).host);
    expect(editor.url()).toBe(`${root}/${edit}/trunk/AGENTS.md`);
    expect(await bench.clipboard()).toContain("Never push.");

    await home.close();
    await bench.press("Commit AGENTS.md");
    await expect(bench.notice).toContainText("newer commits could not be ruled out");
    await expect(bench.button("Open the repository")).toBeVisible();
  });
}

test("a .faf with an error is not committed, and its mark goes once it is fixed @once", async ({
  chrome,
  web,
}) => {
  playGitHub(web, { "o/r": { branches: { trunk: MAIN } } });
  const bench = await Workbench.open(chrome);
  await bench.openRepository("o/r");
  await bench.append("bad: [x");
  await bench.press("Commit project.faf");
  await expect(bench.notice).toContainText("has an error");
  const marks = bench.page.locator(".cm-lint-marker-error");
  await expect(marks).toHaveCount(1);
  await bench.editor.press("ControlOrMeta+Z");
  await expect(marks).toHaveCount(0);
});

test("each branch keeps its own edits, and a tag or commit sends them to the default branch @once", async ({
  chrome,
  web,
}) => {
  const older = { ...MAIN };
  playGitHub(web, { "o/r": { branches: { trunk: MAIN, "fix/it": older }, tags: { v1: older } } });
  const bench = await Workbench.open(chrome);
  const open = async (link, version) => {
    await bench.openLink(link);
    await expect(bench.page.locator("#version")).toContainText(version);
  };
  await open("o/r", "on trunk");
  await bench.append("# for trunk");
  await open("o/r#fix/it", "on fix/it");
  await bench.expectText(named("r"));
  await bench.append("# for the fix");
  await expect(await commitByHand(chrome, bench, "project.faf")).toHaveURL(/edit\/fix\/it\/project.faf$/);
  await open("o/r#trunk", "on trunk");
  await bench.expectText(`${named("r")}# for trunk`);
  await expect(bench.projects).toHaveText([/fix\/it, edited/, /trunk, edited/]);

  for (const version of ["v1", commitOf(older)]) {
    await open(`o/r#${version}`, new RegExp(`${version.slice(0, 7)}.*commits go to trunk`));
    await expect(await commitByHand(chrome, bench, "AGENTS.md")).toHaveURL(/edit\/trunk\/AGENTS.md$/);
    await expect(bench.notice).toContainText("the default branch, trunk");
  }
});
