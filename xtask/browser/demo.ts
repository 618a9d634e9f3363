// `cargo xtask demo`

import { callTool } from "./agent";
import { Browser } from "./chromium";
import { files, serve } from "./server";

const hasDisplay = process.platform !== "linux" || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const headed = hasDisplay && !process.argv.includes("--headless");

const server = await serve(files("target/demo"));
const origin = `http://localhost:${server.port}`;
// A person may want to go on to a real repository, so only the headless run is cut off from the network.
const browser = await Browser.launch({ native: true, headed, port: headed ? undefined : server.port });
try {
  await browser.add(origin);
  const page = await browser.open(origin);
  await page.getByRole("button", { name: "Call score_faf" }).waitFor();
  if (headed) {
    console.log(`The demo is at ${origin}. Close the browser to stop.`);
    await browser.context.waitForEvent("close", { timeout: 0 });
  } else {
    for (const tool of ["read_agents_md", "score_faf"]) {
      const result = await page.evaluate(callTool, [tool, {}] as const);
      console.log(`${tool}({})\n\n${JSON.stringify(result, null, 2)}\n`);
      if (result.error) process.exitCode = 1;
    }
    const agents = await page.evaluate(callTool, ["emit_agents_md", {}] as const);
    console.log(`emit_agents_md({}).markdown\n\n${agents.markdown ?? agents.message}`);
    if (agents.error) process.exitCode = 1;
  }
} finally {
  await browser.context.close();
  server.close();
}
