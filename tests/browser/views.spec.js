// The popup, the options page, the workbench and the demo page, as people use them.

import { readFileSync } from "node:fs";
import axe from "axe-core";
import { files } from "../../xtask/browser/server";
import { A, call, expect, expectPopup, expectTools, fixture, popup, RAW, TOOLS, test, yaml } from "./support";

const HTML = `<img src=x id=injected onerror="document.title='hacked'">`;
const hostile = JSON.stringify({
  faf_version: HTML,
  project: { name: HTML },
  human_context: { who: HTML },
  about: { represents: HTML },
});

const workbench = (chrome) => chrome.open(chrome.url("workbench.html"));
const editor = (page) => page.getByRole("textbox", { name: "project.faf" });

async function expectAccessible(view, useTheme) {
  await view.evaluate(axe.source);
  for (const theme of ["light", "dark"]) {
    await useTheme(theme);
    const violations = await view.evaluate(async () =>
      (await window.axe.run()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
    );
    expect(violations, theme).toEqual([]);
  }
}

const expectAccessiblePage = (page) =>
  expectAccessible(page, (colorScheme) => page.emulateMedia({ colorScheme }));

async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

async function pasted(page) {
  await page.getByLabel("Link").fill("");
  await page.keyboard.press("ControlOrMeta+V");
  return page.getByLabel("Link").inputValue();
}

test("the popup names the mode, lists calls without their contents, and scores the page", async ({
  chrome,
  web,
  enabled,
  native,
}) => {
  web.file(`${A}/project.faf`, yaml);
  const page = await enabled();
  const view = await popup(chrome, page);
  await view.shows(native ? "through Chrome's WebMCP" : "chrome://flags/#enable-webmcp-testing");
  await view.shows("No agent has called");
  await call(page, "fill_6ws", { who: "a secret" });
  await view.shows("fill_6ws");
  await view.press("Score this page");
  await view.shows("13 of 25 slots filled");
  const count = (state) => document.querySelectorAll(`li.slot.${state}`).length;
  expect(
    await Promise.all(["populated", "empty", "ignored"].map((state) => view.evaluate(count, state))),
  ).toEqual([13, 12, 8]);
  expect(await view.evaluate(() => document.body.textContent)).not.toContain("secret");
  await expectAccessible(view, (theme) => view.useTheme(theme));
  await view.press("Copy AGENTS.md");
  await view.shows("Copied AGENTS.md");
  expect(await pasted(await workbench(chrome))).toContain("# AGENTS.md — sowing-days");
});

test("the popup explains an insecure page and a protected one", async ({ chrome }) => {
  await chrome.add("http://plain.test");
  await expectPopup(chrome, await chrome.open("http://plain.test/"), "Insecure page");
  const view = await popup(chrome, await chrome.open("chrome://version/"));
  await view.shows("Protected page");
  await expectAccessible(view, (theme) => view.useTheme(theme));
});

test("the popup and the workbench offer to draft a missing file @once", async ({ chrome, web }) => {
  web.file(`${RAW}/o/r/HEAD/Cargo.toml`, "[package]\nname = 'drafted'");
  const view = await popup(chrome, await chrome.open("https://github.com/o/r"));
  await view.shows("Off");
  await view.press("Score this page");
  await view.shows("no .faf file");
  const [page] = await Promise.all([chrome.context.waitForEvent("page"), view.press("Draft one")]);
  await expect(editor(page)).toHaveValue(/name: drafted/);

  await editor(page).fill("");
  await page.getByLabel("Link").fill("o/r");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Draft one" }).click();
  await expect(page.locator("#preview")).toContainText("cargo test");

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Draft from manifests" }).click(),
  ]);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await chooser.setFiles([file("package.json", "{}"), file("yarn.lock", "#".repeat(300_000))]);
  await expect(page.locator("#preview")).toContainText("yarn install");
});

test("the workbench scores as you type, edits the six Ws, exports, and keeps it all across a reload @once", async ({
  chrome,
}) => {
  const page = await workbench(chrome);
  await expectAccessiblePage(page);
  await editor(page).fill(fixture("unquoted-colon"));
  await page.getByRole("button", { name: "Go to line 7" }).click();
  expect(
    await editor(page).evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd)),
  ).toContain("css: Plain CSS");
  await expectAccessiblePage(page);

  await editor(page).fill(yaml);
  await expect(page.getByRole("img", { name: "Score 52 out of 100" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Slots" }).getByRole("listitem")).toHaveCount(33);
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("enterprise");
  await expect(page.getByLabel("who", { exact: true })).toHaveValue("Allotment holders");
  await page.getByLabel("who", { exact: true }).fill("Growers: all");
  await page.getByLabel("Link").fill("half a li");
  await expectAccessiblePage(page);

  await page.reload();
  const edited = yaml.replace("Allotment holders", '"Growers: all"');
  await expect(editor(page)).toHaveValue(edited);
  await expect(page.getByLabel("Link")).toHaveValue("half a li");
  await expect(page.getByLabel("why", { exact: true })).toHaveValue("Frost dates differ by valley");
  expect(await saved(page, "Download project.faf")).toEqual(["project.faf", edited]);
  expect(await saved(page, "Download AGENTS.md")).toEqual([
    "AGENTS.md",
    expect.stringContaining("**Who:** Growers: all"),
  ]);
  await page.getByRole("button", { name: "Copy AGENTS.md" }).click();
  await expect(page.getByText("Copied AGENTS.md")).toBeVisible();
  expect(await pasted(page)).toContain("Growers: all");
});

test("an answer that the workbench cannot write into the text survives a reload @once", async ({
  chrome,
}) => {
  const page = await workbench(chrome);
  await editor(page).fill("human_context: {who: a, why: b}");
  await page.getByLabel("who", { exact: true }).fill("typed");
  await expect(page.getByRole("alert")).toContainText("one key to a line");
  await page.reload();
  await expect(page.getByLabel("who", { exact: true })).toHaveValue("typed");
  await expect(page.getByLabel("why", { exact: true })).toHaveValue("b");
});

test("the workbench takes a dropped file or a link, and can put back what that replaced @once", async ({
  chrome,
  web,
}) => {
  const page = await workbench(chrome);
  const drop = (bytes) =>
    page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "project.faf"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...bytes],
    );
  await drop(Buffer.from(fixture("byte-order-mark")));
  await expect(editor(page)).toHaveValue(yaml);
  await drop(Buffer.from(`\ufeff${yaml}`, "utf16le"));
  await expect(page.getByText("Save it as UTF-8")).toBeVisible();

  await page.getByLabel("Link").fill(web.file("https://faf.one/a.faf", "a: b: c"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Go to line 1" })).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(editor(page)).toHaveValue(yaml);
});

test("the options page is accessible, empty and full, and works from the keyboard @once", async ({
  chrome,
}) => {
  const page = await chrome.open(chrome.url("options.html"));
  await expect(page.getByText("None yet")).toBeVisible();
  await expectAccessiblePage(page);
  await chrome.add(A);
  await chrome.add("https://b.test", "Block");
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await expectAccessiblePage(page);
  await page.getByRole("button", { name: `Remove ${A}` }).press("Enter");
  await expect(page.getByRole("button", { name: "Enable https://b.test" })).toBeFocused();
});

test("HTML in a file is text everywhere @once", async ({ chrome, web, enabled }) => {
  web.file(`${A}/project.faf`, hostile);
  const view = await popup(chrome, await enabled());
  await view.shows("4 tools");
  await view.press("Score this page");
  await view.shows("<img src=x");
  expect(await view.evaluate(() => !!document.querySelector("#injected"))).toBe(false);

  const page = await workbench(chrome);
  await editor(page).fill(hostile);
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("<img src=x");
  await expect(page.getByLabel("who", { exact: true })).toHaveValue(HTML);
  await expect(page.locator("#preview")).toContainText("img src=x");
  await expect(page.locator("#injected")).toHaveCount(0);
  await editor(page).fill(`${HTML}: 1\n${HTML}: 2`.replace(/^/, "a: 1\n"));
  await expect(page.locator("#error")).toContainText("<img src=x");
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("the demo page's form and script tools work beside ours", async ({ web, enabled }) => {
  const origin = "http://localhost:8000";
  for (const path of ["/", "/demo.js", "/demo.css", "/faf.wasm", "/project.faf"]) {
    web.on(origin + path, (response, request) =>
      files("target/demo")(new URL(origin + path), request, response),
    );
  }
  const page = await enabled(origin, [...TOOLS, "open_site"].sort());
  await expect(page.getByRole("listitem").filter({ hasText: "fill_6ws" })).toContainText(
    "Turns the six Ws of a project into the human_context section of a .faf file.",
  );
  const result = await call(page, "fill_6ws", { who: "Growers: all" });
  expect(result.yaml).toContain('who: "Growers: all"');
  await expect(page.getByLabel("Who")).toHaveValue("Growers: all");
  await page.getByRole("button", { name: "Call score_faf" }).click();
  await expect(page.locator("#answer")).toContainText("TROPHY");
  await expectAccessiblePage(page);

  const refusal = await call(page, "open_site", { address: "cheap garden tools" });
  expect(refusal.message).toContain("phrase");
  await page.getByLabel("Address").fill("javascript:alert(1)");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not an address");
  expect(page.url()).toBe(`${origin}/`);
  expect(await call(page, "open_site", { address: "localhost:8000/other#part" })).toEqual({
    opening: `${origin}/other#part`,
  });
  await page.waitForURL(`${origin}/other#part`);
  await expectTools(page);
});
