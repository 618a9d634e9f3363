// `cargo xtask images`: the icons from their SVG, and the README's screenshots from the built extension.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { callTool } from "./agent.ts";
import { Browser } from "./chromium.ts";
import { github } from "./forges/github.ts";
import { byOrigin, serve } from "./server.ts";
import { Target } from "./target.ts";

const main = {
  "project.faf": readFileSync("tests/fixtures/base-complete.faf", "utf8"),
  "AGENTS.md":
    "# Working on sowing-days\n\nFrost dates come from the survey tables. Never round them.\nThey are parsed in `src/frost.ts`.\n",
  ".claude/rules/tables.md": "---\npaths: ['src/tables/**']\n---\nA table is only ever appended to.\n",
  "src/tables/frost.ts": "",
};
const hosts = github({ "allotment/sowing-days": { branches: { main } } });
const server = await serve(byOrigin(hosts));
const browser = await Browser.launch({ native: true, port: server.port });
try {
  const canvas = await browser.open("about:blank");
  await canvas.setContent(
    `<style>body { margin: 0 } svg { display: block }</style>${readFileSync("icons/icon.svg")}`,
  );
  for (const size of [16, 32, 48, 128]) {
    await canvas.setViewportSize({ width: size, height: size });
    await canvas.screenshot({ path: `icons/${size}.png`, omitBackground: true });
  }
  await canvas.close();

  mkdirSync("docs/images", { recursive: true });
  await browser.add("https://github.com");
  const page = await browser.open("https://github.com/allotment/sowing-days/blob/main/src/tables/frost.ts");
  await page.evaluate(callTool, ["read_agents_md", {}] as const);
  const popup = await Target.openPopup(browser, page);
  await popup.shows("read_agents_md");
  await popup.shows("stale line");
  await popup.shows("slots filled");
  writeFileSync("docs/images/popup.png", await popup.screenshot());

  const opened = browser.context.waitForEvent("page");
  await popup.press("Edit in the workbench");
  const workbench = await opened;
  await workbench.setViewportSize({ width: 1280, height: 860 });
  await workbench.getByText("stale reference").waitFor();
  await workbench.screenshot({ path: "docs/images/workbench.png" });
} finally {
  await browser.context.close();
  server.close();
}
