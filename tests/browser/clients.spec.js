// Real agent clients.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { callTool, listTools } from "../../xtask/browser/agent";
import { A, evaluateIn, expect, isolatedWorld, TOOLS, test, yaml } from "./support";

const CALLS = [
  ["score_faf", { yaml }, "stack.monorepo_tool"],
  ["emit_agents_md", { yaml }, "AGENTS.md — sowing-days"],
  ["fill_6ws", { who: "Growers" }, "who: Growers"],
  ["draft_faf", { files: { "go.mod": "module a" } }, "go test"],
  ["edit_faf", { yaml, set: { "stack.db": "Firebird" } }, "Firebird"],
  ["read_agents_md", {}, "Water the seedlings"],
];

test.beforeEach(({ web }) => void web.file(`${A}/AGENTS.md`, "Water the seedlings first."));

test("Playwright's page.webmcp lists and calls each tool @native", async ({ enabled }) => {
  const page = await enabled();
  expect((await page.webmcp.tools()).map(({ name }) => name).sort()).toEqual(TOOLS);
  for (const [name, input, words] of CALLS)
    expect(JSON.stringify(await page.webmcp.callTool(name, input))).toContain(words);
});

test("an MCP client lists and calls each tool through chrome-devtools-mcp @native", async ({
  launch,
}, info) => {
  const profile = info.outputPath("profile");
  const chrome = await launch({ profile, debuggable: true });
  await chrome.add(A);
  const [port] = readFileSync(`${profile}/DevToolsActivePort`, "utf8").split("\n");
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: "node_modules/.bin/chrome-devtools-mcp",
      args: [
        `--browserUrl=http://127.0.0.1:${port}`,
        "--categoryExperimentalWebmcp",
        "--no-usage-statistics",
        "--no-performance-crux",
      ],
      env: { PATH: process.env.PATH, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
      stderr: "ignore",
    }),
  );
  const use = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
  try {
    const pageId = Number((await use("new_page", { url: A })).match(/^(\d+):.*a\.test/m)[1]);
    const listed = await use("list_webmcp_tools", { pageId });
    for (const [toolName, input, words] of CALLS) {
      expect(listed).toContain(toolName);
      expect(await use("execute_webmcp_tool", { pageId, toolName, input: JSON.stringify(input) })).toContain(
        words,
      );
    }
  } finally {
    await client.close();
  }
});

test("another extension's content script lists and calls each tool, as an inspector does @native", async ({
  chrome,
  enabled,
}, info) => {
  const path = info.outputPath("inspector");
  mkdirSync(path);
  const content_scripts = [{ matches: [`${A}/*`], js: ["content.js"], run_at: "document_start" }];
  writeFileSync(
    `${path}/manifest.json`,
    JSON.stringify({ manifest_version: 3, name: "inspector", version: "1", content_scripts }),
  );
  writeFileSync(`${path}/content.js`, `${listTools}; ${callTool}`);
  const { id } = await chrome.session.send("Extensions.loadUnpacked", { path });
  const world = await isolatedWorld({ context: chrome.context, id }, await enabled());
  expect(await evaluateIn(world, "listTools()")).toEqual(TOOLS);
  for (const [name, input, words] of CALLS) {
    expect(JSON.stringify(await evaluateIn(world, `callTool(${JSON.stringify([name, input])})`))).toContain(
      words,
    );
  }
});

test("every descriptor keeps to Chrome's guidance @once", async ({ enabled }) => {
  const tools = await (await enabled()).evaluate(async () =>
    (await document.modelContext.getTools()).map(({ window, ...tool }) => tool),
  );
  for (const { name, title, description, inputSchema, annotations } of tools) {
    expect(title).not.toBe("");
    expect(description.length).toBeLessThanOrEqual(500);
    for (const parameter of Object.values(inputSchema.properties))
      expect(parameter.description.length).toBeLessThanOrEqual(150);
    expect(annotations).toMatchObject({ readOnlyHint: true, untrustedContentHint: name !== "fill_6ws" });
  }
});
