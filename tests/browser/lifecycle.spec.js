import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { callTool, listTools } from "../../xtask/browser/agent";
import { findChrome, patternOf, switches } from "../../xtask/browser/chromium";
import {
  A,
  B,
  call,
  change,
  direct,
  expect,
  expectPopup,
  expectTools,
  goBack,
  inExtension,
  isolatedWorld,
  memorySizes,
  popup,
  STRICT,
  stopWorker,
  storedSites,
  test,
  withMemories,
  worker,
  works,
  yaml,
} from "./support";

const badge = (chrome, url) =>
  inExtension(
    chrome,
    async (url) => {
      const [tab] = await globalThis.chrome.tabs.query({ url });
      return globalThis.chrome.action.getBadgeText({ tabId: tab.id });
    },
    url,
  );

test("the back/forward cache brings working tools back, and none if the site went off meanwhile", async ({
  chrome,
  web,
  enabled,
}) => {
  const page = await enabled(web.page(`${A}/`, "", STRICT));
  const tab = await direct(chrome, page);
  await works(page);
  await page.evaluate(() => Object.assign(window, { cached: true }) && 0);
  await page.goto(B);
  await goBack(page, tab);
  expect(await tab.evaluate(() => window.cached), "restored from the cache").toBe(true);
  await works(tab);
  await expect.poll(() => badge(chrome, `${A}/*`)).toBe("on");

  await page.goto(B);
  await change(chrome, "Remove", A);
  await goBack(page, tab);
  await expectTools(tab, []);
});

test("a page that was left before the worker answered has working tools when it comes back", async ({
  chrome,
  web,
  enabled,
}) => {
  const page = await enabled(web.page(`${A}/`));
  const tab = await direct(chrome, page);
  // Each round leaves at a later point of the exchange with the worker.
  for (let delay = 0; delay <= 60; delay += 5) {
    const leave = `<script>onload = () => sessionStorage[location.search] ??= setTimeout(() => location.assign("/away"), ${delay})</script>`;
    await stopWorker(chrome, page);
    const away = page.waitForEvent("framenavigated", (frame) => frame.url().endsWith("/away"));
    await page.goto(`${web.page(`${A}/brief`, leave)}?${delay}`, { waitUntil: "commit" });
    await away;
    await goBack(page, tab);
    await expectTools(tab);
    await works(tab);
  }
});

test("a stopped worker is woken by the next call, and by the next page", async ({ chrome, web, enabled }) => {
  const page = await enabled(web.page(`${A}/`, "", STRICT));
  await works(page);
  await stopWorker(chrome, page);
  await works(page);
  await stopWorker(chrome, page);
  await page.goto(`${A}/plain`);
  await expectTools(page);
  await works(page);
  await expectPopup(chrome, page, "ms in page");
});

test("an open tab gets its tools even if the worker stops just as the site is enabled", async ({
  chrome,
}) => {
  const options = await chrome.open(chrome.url("options.html"));
  for (let round = 0; round < 8; round++) {
    const origin = `https://site-${round}.test`;
    const page = await chrome.open(origin);
    await chrome.allow(origin);
    const session = await chrome.context.newCDPSession(page);
    await session.send("ServiceWorker.enable");
    await options.evaluate(
      async ([origin, pattern]) => {
        await globalThis.chrome.permissions.request({ origins: [pattern] });
        await globalThis.chrome.runtime.sendMessage({ type: "set", origin, setting: "enabled" });
      },
      [origin, patternOf(origin)],
    );
    await session.send("ServiceWorker.stopAllWorkers");
    await expectTools(page);
    await page.close();
  }
});

test("a call survives the worker stopping in the middle of it", async ({ chrome, web, enabled }) => {
  const page = await enabled();
  const url = "https://faf.one/slow";
  const held = web.held(url);
  const result = call(page, "score_faf", { url });
  await held;
  web.file(url, yaml);
  await stopWorker(chrome, page);
  expect((await result).score).toBe(52);
});

test("after an update, open tabs get the new version's tools with no reload", async ({
  launch,
  web,
}, info) => {
  const extension = info.outputPath("extension");
  cpSync("dist", extension, { recursive: true });
  const chrome = await launch({ extension });
  await chrome.add(A);
  const pages = [await chrome.open(A), await chrome.open(web.page(`${A}/strict`, "", STRICT))];
  for (const page of pages) {
    await expectTools(page);
    await works(page);
    await page.evaluate(() =>
      document.modelContext.addEventListener("toolchange", () => Object.assign(window, { changed: true })),
    );
  }
  const manifest = JSON.parse(readFileSync(`${extension}/manifest.json`));
  writeFileSync(`${extension}/manifest.json`, JSON.stringify({ ...manifest, version: "99.0" }));
  await chrome.session.send("Extensions.loadUnpacked", { path: extension });
  for (const page of pages) {
    await page.waitForFunction(() => window.changed, null, { polling: 50 });
    await expectTools(page);
    await works(page);
  }
  await change(chrome, "Remove", A);
  for (const page of pages) await expectTools(page, []);
});

test("a disabled extension's tools withdraw when called, and return when it is enabled", async ({
  chrome,
  enabled,
}) => {
  const page = await enabled();
  await works(page);
  await chrome.manage("updateProfileConfiguration", { inDeveloperMode: true });
  const extensions = await chrome.open("chrome://extensions");
  const setEnabled = (on) =>
    extensions.evaluate(([id, on]) => globalThis.chrome.management.setEnabled(id, on), [chrome.id, on]);
  await setEnabled(false);
  await expect.poll(async () => (await call(page, "score_faf", { yaml })).error).toBe("unavailable");
  await expectTools(page, []);
  await setEnabled(true);
  await expectTools(page);
  await works(page);
});

test("after a restart the list holds, and a prerendered page has working tools", async ({
  launch,
  web,
  native,
}, info) => {
  const site = "http://localhost";
  const profile = info.outputPath("profile");
  const first = await launch({ profile });
  await first.add(site);
  await first.context.close();

  // Playwright turns prerendering off, so this browser runs without it and the pages report for themselves.
  const report = (step) => `<script type="module">
    const prerendered = document.prerendering;
    if (prerendered) await Promise.all([fetch("/waiting"), new Promise((resolve) => (document.onprerenderingchange = resolve))]);
    while ((await (${listTools})()).length < 4) await new Promise(requestAnimationFrame);
    const { score } = await (${callTool})(["score_faf", {}]);
    await fetch("/${step}?" + new URLSearchParams({ score, prerendered }));
    if (!prerendered) {
      document.body.append(Object.assign(document.createElement("script"), { type: "speculationrules", text: '{"prerender": [{"urls": ["/next"]}]}' }));
      await fetch("/go");
      location.assign("/next");
    }
  </script>`;
  web.file(`${site}/project.faf`, yaml);
  web.page(`${site}/`, report("restarted"));
  web.page(`${site}/next`, report("activated"));
  Promise.all([web.held(`${site}/go`), web.held(`${site}/waiting`)]).then((responses) =>
    responses.map((response) => response.end()),
  );
  const quiet = [
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--password-store=basic",
  ];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = [
    ...switches({ native, port: web.port, profile, debuggable: true }),
    ...quiet,
    ...asRoot,
    `--user-data-dir=${profile}`,
  ];
  const second = spawn(findChrome(), args, { stdio: ["ignore", "ignore", "pipe"] });
  try {
    let log = "";
    second.stderr.on("data", (chunk) => {
      log += chunk;
    });
    await expect.poll(() => log).toMatch(/ws:\S+\n/);
    const devtools = `http://${new URL(log.match(/ws:\S+/)[0]).host}/json`;
    // Chromium 156 can stall a command-line address while it loads any extension that may see requests.
    await expect.poll(async () => (await fetch(devtools)).text()).toContain("worker.js");
    await fetch(`${devtools}/new?${site}`, { method: "PUT" });
    const reports = () => web.log.filter(({ url }) => url.includes("?score=")).map(({ url }) => url);
    await expect
      .poll(reports, { timeout: 30_000 })
      .toEqual([
        `${site}/restarted?score=52&prerendered=false`,
        `${site}/activated?score=52&prerendered=true`,
      ]);
  } finally {
    second.kill();
    await once(second, "exit");
  }
});

test("access withdrawn in Chrome's settings takes the tools, keeps the site listed, and can be given back", async ({
  chrome,
  enabled,
}) => {
  const page = await enabled();
  await chrome.manage("removeHostPermission", chrome.id, patternOf(A));
  await expectTools(page, []);
  const options = await chrome.open(chrome.url("options.html"));
  await expect(options.getByRole("listitem")).toContainText("Chrome has withdrawn access");
  await expectPopup(chrome, page, "Access withdrawn");
  await chrome.allow(A);
  await expectTools(page);
});

test("a prompt enables its site only once granted, even if that closed the popup", async ({ chrome }) => {
  const page = await chrome.open(A);
  const view = await popup(chrome, page);
  await view.shows("Off");
  await view.press("switch");
  const intents = async () => Object.keys((await globalThis.chrome.storage.session.get()).intents ?? {});
  await expect.poll(() => inExtension(chrome, intents)).toEqual([A]);
  expect(await storedSites(chrome)).toBeUndefined();
  // Granted from elsewhere, so that only the recorded intent can finish the job.
  await chrome.allow(A);
  await inExtension(
    chrome,
    (pattern) => globalThis.chrome.permissions.request({ origins: [pattern] }),
    patternOf(A),
  );
  await expectTools(page);
});

test("a refused request changes nothing, and a later grant does not revive it", async ({ chrome }) => {
  const page = await chrome.open(A);
  const view = await popup(chrome, page);
  await view.shows("Off");
  // Nothing can press Deny in a headless browser, but Chrome refuses a request that has no user gesture.
  await view.evaluate(() => document.querySelector("[role=switch]").click());
  await view.shows("Chrome did not grant access");
  expect(await view.evaluate(() => document.querySelector("[role=switch]").ariaChecked)).toBe("false");
  await chrome.allow(A);
  await inExtension(
    chrome,
    (pattern) => globalThis.chrome.permissions.request({ origins: [pattern] }),
    patternOf(A),
  );
  await chrome.add(B);
  expect((await storedSites(chrome)).sites).toEqual({ [B]: "enabled" });
  await expectTools(page, []);
});

test("two windows that change the list at once lose nothing @once", async ({ chrome }) => {
  const origins = Array.from({ length: 6 }, (_, n) => `https://site-${n}.test`);
  for (const origin of origins) await chrome.allow(origin);
  const windows = [
    await chrome.open(chrome.url("options.html")),
    await chrome.open(chrome.url("options.html")),
  ];
  const submitAll = (origins) => {
    for (const origin of origins) {
      document.querySelector("input").value = origin;
      document.querySelector("form").requestSubmit();
    }
  };
  await Promise.all(windows.map((window, n) => window.evaluate(submitAll, origins.slice(n * 3, n * 3 + 3))));
  for (const window of windows) await expect(window.getByRole("listitem")).toHaveCount(6);
});

for (const [kind, sites, words] of [
  ["unreadable", { version: 1, sites: [A] }, "cannot be read"],
  ["newer", { version: 2, sites: { [A]: "enabled" } }, "newer version"],
]) {
  test(`a stored list that is ${kind} enables nothing and is never overwritten @once`, async ({
    chrome,
    enabled,
  }) => {
    const page = await enabled();
    await inExtension(chrome, (sites) => globalThis.chrome.storage.local.set({ sites }), sites);
    await chrome.allow(B);
    const options = await chrome.open(chrome.url("options.html"));
    await expect(options.getByRole("alert")).toContainText(words);
    await options.getByLabel("Add a site").fill(B);
    await options.keyboard.press("Enter");
    await expectTools(page, []);
    await expectPopup(chrome, page, words);
    expect(await storedSites(chrome)).toEqual(sites);
  });
}

for (const [host, headers] of [
  ["page", {}],
  ["worker", STRICT],
]) {
  const worldOf = (chrome, page) => (host === "page" ? isolatedWorld(chrome, page) : worker(chrome));

  test(`a trap in the ${host} fails one call, and the next works`, async ({ chrome, web, enabled }) => {
    const page = await enabled(web.page(`${A}/`, "", headers));
    await works(page);
    await withMemories(
      await worldOf(chrome, page),
      ([memory]) => void new Uint8Array(memory.buffer).fill(0xff),
    );
    expect((await call(page, "score_faf", { yaml })).error).toBe("unavailable");
    await works(page);
  });

  test(`10,000 calls leave the ${host}'s WASM memory flat @once`, async ({ chrome, web, enabled }) => {
    test.slow();
    const page = await enabled(web.page(`${A}/`, "", headers));
    const run = (count) =>
      page.evaluate(
        async ([count, yaml]) => {
          const tools = await document.modelContext.getTools();
          for (let n = 0; n < count; n += 20) {
            await Promise.all(
              Array.from({ length: 20 }, (_, k) =>
                document.modelContext.executeTool(tools[1 + 2 * (k % 2)], { yaml: k % 5 ? yaml : "a: b: c" }),
              ),
            );
          }
        },
        [count, yaml],
      );
    await run(100);
    const world = await worldOf(chrome, page);
    const before = await memorySizes(world);
    await run(10_000);
    expect(before).toHaveLength(1);
    expect(await memorySizes(world)).toEqual(before);
  });
}

test("the toolbar shows where tools are live", async ({ chrome, web, enabled }) => {
  const page = await enabled();
  await expect.poll(() => badge(chrome, `${A}/*`)).toBe("on");
  await page.goto(web.page(`${A}/forbidden`, "", { "permissions-policy": "tools=()" }));
  await expectPopup(chrome, page, "Forbidden");
  expect(await badge(chrome, `${A}/*`)).toBe("");
});
