// `cargo xtask images`: the icons from their SVG, and the README's screenshots from the built extension.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { callTool } from "./agent";
import { Browser } from "./chromium";
import { serve } from "./server";
import { Target } from "./target";

const yaml = readFileSync("tests/fixtures/base-complete.faf", "utf8");
const server = await serve(({ pathname }, _request, response) => {
  if (pathname === "/project.faf") response.end(yaml);
  else response.writeHead(200, { "content-type": "text/html" }).end("<title>site</title>");
});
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
  const origin = "http://localhost:5173";
  await browser.add(origin);
  const page = await browser.open(origin);
  await page.evaluate(callTool, ["score_faf", { yaml }] as const);
  const popup = await Target.openPopup(browser, page);
  await popup.shows("4 tools");
  await popup.press("Score this page");
  await popup.shows("slots filled");
  writeFileSync("docs/images/popup.png", await popup.screenshot());

  const workbench = await browser.open(browser.url("workbench.html"));
  await workbench.setViewportSize({ width: 1280, height: 900 });
  await workbench.getByRole("textbox", { name: "project.faf" }).fill(yaml);
  await workbench.getByText("slots filled").waitFor();
  await workbench.locator("#yaml").evaluate((editor) => editor.scrollTo(0, 0));
  await workbench.screenshot({ path: "docs/images/workbench.png" });
} finally {
  await browser.context.close();
  server.close();
}
