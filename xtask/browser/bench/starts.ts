// Cold paths: the first call, a stopped worker, and the popup.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { type Browser, stopWorkers } from "../chromium";
import { Target } from "../target";
import { interleave, ratio } from "./report";

export const SITES: Record<string, string> = { ours: "https://bench.test", bare: "https://bare.test" };

/** The least that any extension must do to answer from a module of our size, in the page or in its worker. */
const BARE = {
  "manifest.json": JSON.stringify({
    manifest_version: 3,
    name: "bare",
    version: "1",
    background: { service_worker: "worker.js" },
    content_scripts: [
      { matches: [`${SITES.bare}/*`], js: ["load.js", "content.js"], run_at: "document_start" },
    ],
    web_accessible_resources: [{ resources: ["page.wasm"], matches: [`${SITES.bare}/*`] }],
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'" },
  }),
  "load.js": `const load = async (file) => {
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
    await WebAssembly.instantiateStreaming(fetch(chrome.runtime.getURL(file)), imports);
    return {};
  };`,
  "content.js": `document.modelContext.registerTool({ name: "score_faf", description: "bare",
    execute: () => (location.pathname === "/strict" ? chrome.runtime.sendMessage({}) : load("page.wasm")) });`,
  "worker.js": `importScripts("load.js"); chrome.runtime.onMessage.addListener((_, __, reply) => !!load("faf.wasm").then(reply));`,
};

export async function installBare({ session }: Browser): Promise<void> {
  const path = resolve("target/bench/bare");
  mkdirSync(path, { recursive: true });
  for (const [name, text] of Object.entries(BARE)) writeFileSync(`${path}/${name}`, text);
  for (const module of ["faf.wasm", "page.wasm"]) cpSync(`dist/${module}`, `${path}/${module}`);
  await session.send("Extensions.loadUnpacked", { path });
}

/** Milliseconds for one native call. It throws if the call fails. */
export const timeCall = (
  page: Page,
  name = "score_faf",
  input: object = { yaml: "project:\n  name: a" },
): Promise<number> =>
  page.evaluate(
    async ([name, input]) => {
      const context = Reflect.get(document, "modelContext");
      const tool = (await context.getTools()).find((each: { name: string }) => each.name === name);
      const start = performance.now();
      const result: string = await context.executeTool(tool, input);
      const ms = performance.now() - start;
      if (result.startsWith('{"error"')) throw new Error(`${location.href}: ${result}`);
      return ms;
    },
    [name, input] as const,
  );

/** Lets a page's start-up work finish, so that it is not counted in what comes next. */
export const rest = (page: Page) => page.waitForTimeout(250);

async function stopAndRest(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await stopWorkers(session);
  await session.detach();
  await rest(page);
}

export async function starts(browser: Browser): Promise<void> {
  await installBare(browser);
  for (const [measure, path] of [
    ["first call in a page", "blank"],
    ["call after the worker has stopped", "strict"],
  ] as const) {
    const samples = await interleave(Object.keys(SITES), async (name) => {
      const page = await browser.open(`${SITES[name]}/${path}`);
      await rest(page);
      if (path === "strict") await stopAndRest(page);
      return timeCall(page).finally(() => page.close());
    });
    ratio(`${measure}: time over a bare extension`, samples, "ours", "bare");
  }
}

export async function popup(browser: Browser): Promise<void> {
  const options = await browser.open(browser.url("workbench.html"));
  const page = await browser.open(`${SITES.ours}/blank`);
  const samples = await interleave(["1000 sites", "1 site"], async (name) => {
    const others = Array.from({ length: Number.parseInt(name, 10) - 1 }, (_, n) => `https://site-${n}.test`);
    const sites = Object.fromEntries([SITES.ours, ...others].map((origin) => [origin, "enabled"]));
    await options.evaluate((sites) => chrome.storage.local.set({ sites: { version: 1, sites } }), sites);
    await stopAndRest(page);
    const view = await Target.openPopup(browser, page);
    await view.shows(" tools");
    const painted = () =>
      new Promise<number>((resolve) => {
        const observer = new PerformanceObserver((list) =>
          resolve(list.getEntries().at(-1)?.startTime as number),
        );
        requestAnimationFrame(() =>
          requestAnimationFrame(() => observer.observe({ type: "largest-contentful-paint", buffered: true })),
        );
      });
    return view.evaluate(painted).finally(() => view.close());
  });
  ratio("popup, worker stopped: time to its largest paint", samples, "1000 sites", "1 site");
}
