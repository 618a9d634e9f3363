// The workbench marks what a project's AGENTS.md names that no longer exists.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./support";
import { expectAccessiblePage } from "./support/accessible";
import { named, playGitHub, Workbench } from "./support/workbench";

// The merge makes the block longer, which moves the lines after it.
const AGENTS_MD = [
  "Start at `src/old/main.ts`, not at `src/util.ts`.",
  "<!-- faf:start -->",
  "See `src/replaced.ts`.",
  "<!-- faf:end -->",
  "Run `npm run check`, and read `vendor/lib/notes.md`.",
  "",
].join("\r\n");

const FILES = {
  "AGENTS.md": AGENTS_MD,
  "CLAUDE.md": "Start at `src/other.ts`.\n",
  "project.faf": named("garden"),
  "package.json": '{ "scripts": { "test": "vitest" } }',
  "src/main.ts": "",
  "src/util.ts": "",
  // A local folder of this name is not listed.
  "vendor/lib/notes.md": "",
};

test("stale references are marked in the merged file, of a repository and of a folder @once", async ({
  chrome,
  web,
}, info) => {
  const bench = await Workbench.open(chrome);
  const expectMarks = async () => {
    await expect(bench.page.locator("#difference")).toContainText("2 stale references");
    await bench.press("Show the next");
    await expect(bench.page.locator("#preview .cm-diagnostic")).toContainText("src/main.ts");
    await bench.page.keyboard.press("F8");
    await expect(bench.preview.locator(".cm-lintRange-warning")).toHaveText(["src/old/main.ts", /check$/]);
  };
  playGitHub(web, { "o/r": { branches: { main: FILES } } });
  await bench.openRepository("o/r");
  await expectMarks();
  await expectAccessiblePage(bench.page);

  const root = info.outputPath("local");
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  await bench.drop(root);
  await expect(bench.title).toHaveText("local");
  await expectMarks();
  await bench.press("Show the next");
  await expect(bench.page.locator("#preview .cm-diagnostic")).toContainText("missing, or is a symbolic link");
});
