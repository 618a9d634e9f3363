// Nothing that is typed in the workbench is ever lost.

import { A, B, expect, expectTools, popup, RAW, storedSites, test } from "./support";
import { expectAccessiblePage } from "./support/accessible";
import { named, repository, Workbench } from "./support/workbench";

const MINE = `${named("mine")}human_context:\n  who: Growers\n`;

test("typed text outlasts two links, a double-click on Open, a reload and the popup's Draft one @once", async ({
  chrome,
  web,
}) => {
  const bench = await Workbench.open(chrome);
  await bench.replaceText(MINE);
  for (const name of ["one", "two"]) repository(web, name);
  await bench.openRepository("o/one");
  await bench.field("Link").fill("o/two");
  await bench.button("Open").dblclick();
  await bench.expectText(named("two"));
  await bench.page.reload();
  await bench.expectText(named("two"));

  web.file(`${RAW}/o/r/HEAD/README.md`, "# Title\n");
  web.file(`${RAW}/o/r/HEAD/Cargo.toml`, "[package]\nname = 'drafted'");
  const draft = async () => {
    const view = await popup(chrome, await chrome.open("https://github.com/o/r"));
    await view.shows("Off");
    await view.press("Score this page");
    await view.shows("no .faf file");
    const [page] = await Promise.all([chrome.context.waitForEvent("page"), view.press("Draft one")]);
    const opened = new Workbench(page);
    await expect(opened.field("Name")).toHaveValue("drafted");
    return opened;
  };
  const first = await draft();
  await first.field("Who").fill("Rustaceans");
  await chrome.context
    .pages()
    .find((page) => page.url().includes("github.com"))
    .close();
  const second = await draft();
  await expect(second.notice).toContainText("still here");
  await expect(second.field("Who")).toHaveValue("Rustaceans");
  await second.select("mine");
  await second.expectText(MINE);
  await expect(second.projects).toHaveCount(4);
  await expectAccessiblePage(second.page);
});

test("a slow link takes the screen from neither typing nor a later link @once", async ({ chrome, web }) => {
  const bench = await Workbench.open(chrome);
  const slow = web.held(repository(web, "slow"));
  await bench.openLink("o/slow");
  await bench.replaceText(MINE);
  (await slow).end(named("slow"));
  await expect(bench.notice).toContainText("o/slow is ready");
  await bench.expectText(MINE);
  await bench.press("Show it");
  await bench.expectText(named("slow"));

  const slower = web.held(repository(web, "slower"));
  await bench.openLink("o/slower");
  const response = await slower;
  repository(web, "fast");
  await bench.openRepository("o/fast");
  response.end(named("slower"));
  await expect(bench.projects.filter({ hasText: "slower" })).toBeVisible();
  await bench.expectText(named("fast"));
});

test("a file that has changed at its source is offered, and loading it keeps the edits @once", async ({
  chrome,
  web,
}) => {
  const bench = await Workbench.open(chrome);
  repository(web, "r");
  await bench.openRepository("o/r");
  await bench.append("# mine");
  repository(web, "r", named("theirs"));
  await bench.page.reload();
  await bench.openLink("o/r");
  await expect(bench.button("Load that version")).toBeVisible();
  await bench.expectText(`${named("r")}# mine`);
  await bench.press("Load that version");
  expect(await bench.texts()).toEqual([named("theirs"), `${named("r")}# mine`]);
});

test("an older tab follows a newer one, and does not undo its work at a restart @once", async ({
  launch,
}, info) => {
  const profile = info.outputPath("profile");
  const chrome = await launch({ profile });
  const older = await Workbench.open(chrome);
  await older.replaceText(named("old"));
  const newer = await Workbench.open(chrome);
  await newer.append("# newer");
  await older.page.getByLabel("Detail").selectOption("minimal");
  await older.expectText(`${named("old")}# newer`);
  await chrome.context.close();

  const restarted = await Workbench.open(await launch({ profile }));
  await restarted.expectText(`${named("old")}# newer`);
  await expect(restarted.page.getByLabel("Detail")).toHaveValue("minimal");
});

test("a tab that missed another's change keeps both texts @once", async ({ chrome }) => {
  const bench = await Workbench.open(chrome);
  await bench.replaceText(named("a"));
  // A tab is not told of its own writes, so this stands for news that has not arrived yet.
  await bench.page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("project."));
    localStorage[key] = localStorage[key].replace("name: a", "name: a # theirs");
  });
  await bench.append("# mine");
  expect(await bench.texts()).toEqual([`${named("a")}# mine`, named("a # theirs")]);
});

test("a double-click deletes one project, which can be brought back @once", async ({ chrome }) => {
  const bench = await Workbench.open(chrome);
  for (const name of ["a", "b", "c"]) {
    await bench.press("New");
    await bench.replaceText(named(name));
  }
  await bench.button("Delete a").dblclick();
  await expect(bench.projects).toHaveCount(2);
  await bench.press("Bring it back");
  await bench.page.reload();
  expect(await bench.texts()).toEqual(["a", "b", "c"].map(named));
});

test("a full store is reported, and the text is saved once there is room @once", async ({ chrome, web }) => {
  const bench = await Workbench.open(chrome);
  repository(web, "big", `${named("big")}# ${"x".repeat(2000)}\n`);
  await bench.openRepository("o/big");
  await bench.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await bench.press("New");
  await bench.replaceText(MINE);
  const warning = bench.page.getByRole("alert").filter({ hasText: "storage is full" });
  await expect(warning).toContainText("mine");
  await expectAccessiblePage(bench.page);
  expect(await bench.texts()).toContain(MINE);

  const asked = bench.page.waitForEvent("dialog");
  await bench.page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await bench.press("Delete github.com/o/big");
  await expect(warning).toBeHidden();
  await bench.page.reload();
  await bench.expectText(MINE);
});

test("a profile as 0.1.0 left it has its enabled site, its blocked site and its text @once", async ({
  launch,
}, info) => {
  const profile = info.outputPath("profile");
  const sites = { version: 1, sites: { [A]: "enabled", [B]: "blocked" } };
  const fields = { link: "half a li", yaml: `${MINE}broken: a: b`, detail: "minimal" };
  const before = await launch({ profile });
  // For the permissions, which Chrome keeps. What we keep is then written as 0.1.0 wrote it.
  await before.add(A);
  await before.add(B, "Block");
  const page = await before.open(before.url("manifest.json"));
  await page.evaluate(
    async ([sites, fields]) => {
      Object.assign(localStorage, fields);
      await globalThis.chrome.storage.local.clear();
      await globalThis.chrome.storage.local.set({ sites });
    },
    [sites, fields],
  );
  await before.context.close();

  const chrome = await launch({ profile });
  const bench = await Workbench.open(chrome);
  await bench.page.reload();
  expect(await bench.texts()).toEqual([fields.yaml]);
  await expect(bench.field("Link")).toHaveValue(fields.link);
  await expect(bench.page.getByLabel("Detail")).toHaveValue(fields.detail);
  await bench.page.getByRole("link", { name: "Sites" }).click();
  await expect(bench.page.getByRole("listitem")).toContainText([/a\.test.*Enabled/, /b\.test.*Blocked/]);
  expect((await storedSites(chrome)).sites).toEqual(sites.sites);
  await expectTools(await chrome.open(A));
  expect(await (await chrome.open(B)).evaluate(() => !!document.modelContext)).toBe(false);
});
