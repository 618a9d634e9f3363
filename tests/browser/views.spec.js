// What the popup shows of a page's project, and the demo page.

import { github } from "../../xtask/browser/forges/github";
import { files } from "../../xtask/browser/server";
import { A, call, expect, expectTools, popup, RAW, TOOLS, test, yaml } from "./support";
import { expectAccessible, expectAccessiblePage } from "./support/accessible";
import { Workbench } from "./support/workbench";

const textOf = (view) => view.evaluate(() => document.getElementById("result").textContent);

async function scored(chrome, url, shown) {
  const view = await popup(chrome, await chrome.open(url));
  await view.shows("Score this page");
  await view.press("Score this page");
  await view.shows(shown);
  return view;
}

async function handOver(chrome, view, button) {
  const [page] = await Promise.all([chrome.context.waitForEvent("page"), view.press(button)]);
  return new Workbench(page);
}

test("the popup scores a site's .faf, and copies the AGENTS.md that an agent gets @once", async ({
  chrome,
  web,
}) => {
  web.file(`${A}/project.faf`, yaml);
  const view = await scored(chrome, A, "13 of 25 slots filled");
  await view.shows("written from its .faf file");
  const count = (state) => document.querySelectorAll(`li.slot.${state}`).length;
  expect(
    await Promise.all(["populated", "empty", "ignored"].map((state) => view.evaluate(count, state))),
  ).toEqual([13, 12, 8]);
  await expectAccessible(view, (theme) => view.useTheme(theme));
  await view.press("Copy AGENTS.md");
  await view.shows("Copied AGENTS.md");
  const bench = await handOver(chrome, view, "Edit in the workbench");
  await bench.expectText(yaml);
  expect(await bench.clipboard()).toContain("sowing-days");
});

test("the popup lists a repository's instruction files, or else its drafted commands @once", async ({
  chrome,
  web,
}) => {
  for (const name of ["own", "bare"]) web.file(`${RAW}/o/${name}/HEAD/README.md`, "# Title\n");
  web.file(`${RAW}/o/own/HEAD/CLAUDE.md`, "# Rules\nAsk first.\n");
  const own = await scored(chrome, "https://github.com/o/own", "The project's own instructions");
  expect(await textOf(own)).toContain("CLAUDE.md2 lines");
  await expectAccessible(own, (theme) => own.useTheme(theme));
  await own.close();

  web.file(`${RAW}/o/bare/HEAD/Cargo.toml`, "[package]\nname = 'bare'");
  const bare = await scored(chrome, "https://github.com/o/bare", "drafted from the project's manifests");
  await bare.shows("cargo test");
  await expectAccessible(bare, (theme) => bare.useTheme(theme));
});

test("the popup says that a project has no .faf, and offers a draft, only where it knows @once", async ({
  chrome,
  web,
}) => {
  for (const [origin, handler] of Object.entries(github({}))) web.host(origin, handler);
  web.file("https://down.test/project.faf", "", {}, 500);
  for (const [url, shown] of [
    ["https://github.com/", "No project was found here"],
    ["https://github.com/o/private", "private"],
    [A, "No project was found here"],
    ["https://down.test/", "500"],
  ]) {
    const view = await scored(chrome, url, shown);
    expect(await textOf(view), url).not.toMatch(/has no \.faf|Draft one|draft_faf|\b[Pp]ass |\bCall /);
    await expectAccessible(view, (theme) => view.useTheme(theme));
    await view.close();
  }
});

test("Draft one works on a dev server too @once", async ({ chrome, web }) => {
  web.file("http://localhost:5173/package.json", '{ "name": "served" }');
  const view = await scored(chrome, "http://localhost:5173/", "No .faf file was found here");
  await expect((await handOver(chrome, view, "Draft one")).field("Name")).toHaveValue("served");
});

test("the popup hands over a .faf that does not parse, to be mended @once", async ({ chrome, web }) => {
  web.file(`${A}/project.faf`, "a: b: c");
  const bench = await handOver(chrome, await scored(chrome, A, "Line 1"), "Edit in the workbench");
  await expect(bench.button("Go to line 1")).toBeVisible();
});

test("HTML in a file is text in the popup @once", async ({ chrome, web }) => {
  const HTML = `<img src=x id=injected onerror="document.title='hacked'">`;
  web.file(`${A}/project.faf`, JSON.stringify({ about: { represents: HTML }, commands: { [HTML]: HTML } }));
  const view = await scored(chrome, A, "<img src=x");
  expect(await view.evaluate(() => !!document.querySelector("#injected"))).toBe(false);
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
  await expect(page.locator("#fragment")).toContainText("Growers: all");
  const next = await call(page, "fill_6ws", { what: "Sows" });
  expect(next.missing).toEqual(["who", "why", "where", "when", "how"]);
  await page.getByRole("button", { name: "Call read_agents_md" }).click();
  await expect(page.locator("#answer")).toContainText("cargo xtask test");
  await page.getByRole("button", { name: "Call score_faf" }).click();
  await expect(page.locator("#answer")).toContainText("TROPHY");
  await expectAccessiblePage(page);

  const refusal = await call(page, "open_site", { address: "cheap garden tools" });
  expect(refusal.message).toContain("phrase");
  await page.getByLabel("Address").fill("javascript:alert(1)");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not an address");
  expect(page.url()).toBe(`${origin}/`);
  // The next page waits, since a page that is gone can answer no call.
  const arrival = web.held(`${origin}/other`);
  expect(await call(page, "open_site", { address: "localhost:8000/other#part" })).toEqual({
    opening: `${origin}/other#part`,
  });
  (await arrival).writeHead(200, { "content-type": "text/html" }).end("<title>other</title>");
  await page.waitForURL(`${origin}/other#part`);
  await expectTools(page);
});
