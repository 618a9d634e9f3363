// The popup's account of a tab, and the list of sites on the options page.

import { A, B, call, expect, expectPopup, expectTools, popup, storedSites, test } from "./support";
import { expectAccessible, expectAccessiblePage } from "./support/accessible";

const C = "https://c.test";

const openOptions = (chrome) => chrome.open(chrome.url("options.html"));
const expectAccessiblePopup = (view) => expectAccessible(view, (theme) => view.useTheme(theme));

test("the popup names the mode, and lists calls without their contents", async ({
  chrome,
  enabled,
  native,
}) => {
  const page = await enabled();
  const view = await popup(chrome, page);
  await view.shows(native ? "through Chrome's WebMCP" : "chrome://flags/#enable-webmcp-testing");
  await view.shows("No agent has called");
  await call(page, "fill_6ws", { who: "a secret" });
  await view.shows("fill_6ws");
  expect(await view.evaluate(() => document.body.textContent)).not.toContain("secret");
  await expectAccessiblePopup(view);
});

test("the popup explains an insecure page and a protected one", async ({ chrome }) => {
  await chrome.add("http://plain.test");
  await expectPopup(chrome, await chrome.open("http://plain.test/"), "Insecure page");
  const view = await popup(chrome, await chrome.open("chrome://version/"));
  await view.shows("Protected page");
  await expectAccessiblePopup(view);
});

for (const standing of ["off", "enabled"]) {
  test(`the popup says that a server is down, on a site that is ${standing}, and reloads @once`, async ({
    chrome,
    web,
  }) => {
    const origin = "http://localhost:5173";
    const url = web.on(`${origin}/`, (response) => response.destroy());
    if (standing === "enabled") await chrome.add(origin);
    const page = await chrome.context.newPage();
    const shown = page.waitForEvent("load");
    await expect(page.goto(url)).rejects.toThrow("net::");
    await shown;
    // Playwright knows the tab by the error page's own address.
    const view = await popup(chrome, { bringToFront: () => page.bringToFront(), url: () => url });
    await view.shows("This page did not load");
    await expectAccessiblePopup(view);
    web.page(url);
    await Promise.all([page.waitForEvent("load"), view.press("Reload")]);
    if (standing === "enabled") return view.shows("Agents can call");
    // It may no longer read the tab's address, and closes rather than call the page protected.
    const targets = async () => (await chrome.session.send("Target.getTargets")).targetInfos;
    await expect.poll(targets).not.toContainEqual(expect.objectContaining({ targetId: view.targetId }));
    await expectPopup(chrome, page, "Off");
  });
}

for (const [kind, headers, text] of [
  ["ordinary", {}, "No agent has called"],
  ["sandboxed", { "content-security-policy": "sandbox allow-scripts" }, "Sandboxed page"],
]) {
  test(`the popup that switches on a site shows what became of its ${kind} page`, async ({ chrome, web }) => {
    await chrome.allow(A);
    const view = await popup(chrome, await chrome.open(web.page(`${A}/`, "", headers)));
    await view.shows("Off");
    await view.press("switch");
    await view.shows(text);
  });
}

test("an open popup follows its tab to a page that is still loading @native", async ({
  chrome,
  web,
  enabled,
}) => {
  const page = await enabled();
  await call(page, "fill_6ws");
  const view = await popup(chrome, page);
  await view.shows("fill_6ws");
  web.held(`${A}/never.png`);
  const next = web.page(`${A}/slow`, '<img src="/never.png" alt="">');
  await page.goto(next, { waitUntil: "domcontentloaded" });
  await call(page, "edit_faf", { yaml: "a: b" });
  await view.shows("edit_faf");
});

test("a double-click on Remove removes one site, and Undo brings it back @once", async ({ chrome }) => {
  await chrome.add(A);
  await chrome.add(B, "Block");
  await chrome.add(C);
  const before = await storedSites(chrome);
  const options = await openOptions(chrome);
  await options.getByRole("button", { name: `Remove ${A}` }).hover();
  // The second click comes once the next row has moved under the pointer.
  for (const clickCount of [1, 2]) {
    await options.mouse.down({ clickCount });
    await options.mouse.up({ clickCount });
    await expect(options.getByRole("listitem")).toHaveCount(2);
  }
  await expect(options.getByRole("status")).toContainText(`${A} is off`);
  await expectAccessiblePage(options);
  await options.getByRole("button", { name: "Undo" }).click();
  await expect(options.getByRole("status")).toContainText(`${A} is enabled`);
  expect(await storedSites(chrome)).toEqual(before);
  await expectTools(await chrome.open(A));
});

test("from the keyboard, Remove leads to Undo, which restores a block and that the site was on @once", async ({
  chrome,
}) => {
  await chrome.add(A);
  await chrome.add(B);
  const options = await openOptions(chrome);
  await options.getByRole("button", { name: `Block ${A}` }).press("Enter");
  await expect(options.getByRole("button", { name: `Enable ${A}` })).toBeFocused();
  await options.keyboard.press("Tab");
  await options.keyboard.press("Enter");
  await expect(options.getByRole("button", { name: "Undo" })).toBeFocused();
  await options.keyboard.press("Enter");
  await expect(options.getByRole("status")).toContainText(`${A} is blocked`);
  expect(await storedSites(chrome)).toEqual({
    version: 2,
    sites: { [A]: "blocked_while_enabled", [B]: "enabled" },
  });
});

test("a change from another window leaves the focus on the same button @once", async ({ chrome }) => {
  await chrome.add(A);
  const options = await openOptions(chrome);
  const remove = options.getByRole("button", { name: `Remove ${A}` });
  await remove.focus();
  await chrome.add(B);
  await expect(options.getByRole("listitem")).toHaveCount(2);
  await expect(remove).toBeFocused();
});

for (const action of ["Block", "Remove"]) {
  test(`after ${action}, "Reload 2 tabs" leaves alone one that has gone to another site @once`, async ({
    chrome,
    web,
  }) => {
    await chrome.add(A, action === "Block" ? "Enable" : "Block");
    const [stays, leaves] = [await chrome.open(A), await chrome.open(A)];
    const options = await openOptions(chrome);
    await options.getByRole("button", { name: `${action} ${A}` }).click();
    const reload = options.getByRole("button", { name: "Reload 2 tabs" });
    await reload.waitFor();
    await leaves.goto(`${B}/form`);
    await Promise.all([stays.waitForEvent("load"), reload.click()]);
    await expect(options.getByRole("status")).toContainText("Reloaded 1 tab");
    expect(web.requests(`${B}/form`)).toHaveLength(1);
  });
}

test("a development server's address is taken as plain HTTP, and is not shown as working @once", async ({
  chrome,
}) => {
  const options = await openOptions(chrome);
  await expectAccessiblePage(options);
  for (const [typed, origin] of [
    ["0.0.0.0:8000", "http://0.0.0.0:8000"],
    ["192.168.1.5:3000", "http://192.168.1.5:3000"],
    ["http:/example.com", "http://example.com"],
  ]) {
    await chrome.allow(origin);
    await options.getByLabel("Add a site").fill(typed);
    await options.getByLabel("Add a site").press("Enter");
    await expect(options.getByRole("status")).toContainText(`${origin} is enabled, but WebMCP needs HTTPS`);
    await expect(options.getByRole("listitem").filter({ hasText: origin })).toContainText("needs HTTPS");
  }
  await options.getByLabel("Add a site").fill("my git hub");
  await options.getByLabel("Add a site").press("Enter");
  await expect(options.getByRole("alert")).toContainText("phrase");
  await expectAccessiblePage(options);
});
