// Apps that use WebMCP themselves, on real libraries, behave the same with their site on and off.

import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { A, B, expect, expectTools, TOOLS, test, tools, works, yaml } from "./support";

/** How an app of each library's time registers a tool and takes it back, and how its agent lists them. */
const APPS = {
  "mcp-b-global-1": {
    effect: `navigator.modelContext.provideContext({ tools: [tool] });
      return () => navigator.modelContext.clearContext();`,
    list: "navigator.modelContext.listTools()",
  },
  "mcp-b-global-2": {
    effect: `const controller = new AbortController();
      navigator.modelContext.registerTool(tool, { signal: controller.signal });
      return () => controller.abort();`,
    list: "navigator.modelContext.listTools()",
  },
  "@mcp-b/global": {
    effect: `const controller = new AbortController();
      document.modelContext.registerTool(tool, { signal: controller.signal }).catch(() => {});
      return () => controller.abort();`,
    list: "document.modelContext.getTools()",
  },
  "no library": {
    effect: `if ("modelContext" in navigator) navigator.modelContext.provideContext({ tools: [tool] });`,
    list: "[]",
  },
};

function bundle(library) {
  const contents = `
    ${library === "no library" ? "" : `import "${library}";`}
    import { createElement, StrictMode, useEffect, useState } from "react";
    import { createRoot } from "react-dom/client";
    const execute = async () => ({ content: [{ type: "text", text: "added" }] });
    const tool = { name: "add_todo", description: "Adds", inputSchema: { type: "object" }, execute };
    function App() {
      const [text, setText] = useState("starting");
      useEffect(() => { ${APPS[library].effect} }, []);
      useEffect(() => setText("ready"), []);
      return createElement("h1", null, text);
    }
    const root = createRoot(document.body.appendChild(document.createElement("div")));
    root.render(createElement(StrictMode, null, createElement(App)));
    window.unmount = () => root.unmount();
    window.list = async () => (await ${APPS[library].list}).map(({ name }) => name);`;
  return buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, write: false }).outputFiles[0].text;
}

for (const library of Object.keys(APPS)) {
  test(`a React app on ${library} behaves the same on and off, loaded before our tools or after`, async ({
    chrome,
    web,
  }) => {
    const source = bundle(library);
    const own = library === "no library" ? [] : ["add_todo"];
    await chrome.add(A);

    /** Uncaught errors fail any test. Returns what else the app logs. */
    async function run(origin, isLate) {
      const url = web.script(`${origin}/app.js`, source);
      const page = await chrome.context.newPage();
      const logged = [];
      page.on("console", (message) => message.type() === "error" && logged.push(message.text()));
      await page.goto(web.page(`${origin}/`, isLate ? "" : `<script src="${url}"></script>`));
      if (origin === A) await expect.poll(() => tools(page)).toEqual(expect.arrayContaining(TOOLS));
      if (isLate) await page.addScriptTag({ url });
      const appsTools = async () => (await page.evaluate("list()")).filter((name) => !TOOLS.includes(name));
      await expect(page.getByRole("heading")).toHaveText("ready");
      await expect.poll(appsTools).toEqual(own);
      await page.evaluate("unmount()");
      await expect.poll(appsTools).toEqual([]);
      if (origin === A) await expectTools(page).then(() => works(page));
      await page.close();
      return logged;
    }
    for (const isLate of [false, true]) expect(await run(A, isLate)).toEqual(await run(B, isLate));
  });
}

test("a page's first scripts find no polyfill, however slowly they load @polyfill", async ({
  chrome,
  web,
  enabled,
}) => {
  await enabled();
  const script = web.held(`${A}/app.js`);
  const page = await chrome.context.newPage();
  await page.goto(web.page(`${A}/slow`, '<script src="/app.js"></script>'), { waitUntil: "commit" });
  const response = await script;
  // By the time that a later tab has its tools, the worker has answered this one.
  await enabled();
  response.writeHead(200, { "content-type": "text/javascript" }).end('found = "modelContext" in document');
  await expectTools(page);
  expect(await page.evaluate(() => found)).toBe(false);
});

test("the in-page example of docs/agents.md runs, also under @mcp-b/global", async ({ web, enabled }) => {
  const [, example] = readFileSync("docs/agents.md", "utf8").match(/inside the page\n.*?```js\n(.*?)```/s);
  web.file(`${A}/project.faf`, yaml);
  const page = await enabled();
  const run = () => page.evaluate(`(async () => { ${example}; return score })()`);
  expect(await run()).toBe(52);
  await page.addScriptTag({ path: "node_modules/@mcp-b/global/dist/index.iife.js" });
  expect(await run()).toBe(52);
});
