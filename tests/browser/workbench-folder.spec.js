// A local folder in the workbench.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./support";
import { expectAccessiblePage } from "./support/accessible";
import { answerFolderPicker, named, pickedFolder, Workbench } from "./support/workbench";

const RULES = "# Rules\r\n\r\nAsk first.\r\n";

test("a dropped folder is drafted from its own files, and not its dependencies' @once", async ({
  chrome,
}, info) => {
  const root = info.outputPath("garden");
  const many = (folder) => Object.fromEntries([1, 2, 3, 4].map((n) => [`${folder}/${n}.py`, ""]));
  const files = {
    "package.json": '{ "name": "garden", "scripts": { "test": "vitest" } }',
    "pnpm-lock.yaml": "#".repeat(300_000),
    "tsconfig.json": "{}",
    "src/index.ts": "",
    "AGENTS.md": RULES,
    "my-env/pyvenv.cfg": "",
    ...many("my-env/lib"),
    ...many("node_modules/x"),
    ...many("dist"),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const bench = await Workbench.open(chrome);
  await bench.drop(root);
  await expect(bench.title).toHaveText("garden");
  await expect(bench.field("Language")).toHaveValue("TypeScript");
  await expect(bench.field("Install command")).toHaveValue(/^pnpm install/);
  await expect(bench.preview).toContainText("Ask first.");
  await expectAccessiblePage(bench.page);

  await bench.field("Who").fill("Growers");
  await bench.reload();
  await bench.drop(root);
  await expect(bench.notice).toContainText("still here");
  await expect(bench.projects).toHaveCount(1);

  await bench.press("Delete garden");
  await bench.drop(root);
  await expect(bench.projects).toHaveText(["garden edited"]);
  await expect(bench.page.locator("#bin")).toBeHidden();
});

async function openFolder(chrome, files) {
  await answerFolderPicker(chrome);
  const bench = await Workbench.open(chrome);
  const disk = pickedFolder(bench.page);
  for (const [name, text] of Object.entries(files)) await disk.write(name, text);
  await bench.press("Open a folder");
  await expect(bench.title).toHaveText("garden");
  return { bench, disk };
}

async function save(bench, name, outcome) {
  await bench.press(`Save to folder ${name}`);
  await expect(bench.notice).toContainText(`${outcome} ${name}`);
}

test("both files are saved back on request, also after a reload @once", async ({ chrome }) => {
  const before = `\ufeff${named("a")}`.replaceAll("\n", "\r\n");
  const { bench, disk } = await openFolder(chrome, { "project.faf": before, "AGENTS.md": `\ufeff${RULES}` });
  await bench.field("Goal").fill("Grow");
  expect(await disk.read("project.faf")).toBe(before);
  await bench.reload();
  await expect(bench.projects).toHaveText("garden edited");
  for (const name of ["project.faf", "AGENTS.md"]) await save(bench, name, "Saved");
  expect(await disk.read("project.faf")).toBe(`${before}  goal: Grow\r\n`);
  expect(await disk.read("AGENTS.md")).toMatch(/^\ufeff# Rules\r\n\r\nAsk first\.\r\n.*Grow\r\n/s);
  await expect(bench.projects).toHaveText("garden");
  await expect(bench.page.locator("#difference")).toContainText("up to date");

  await disk.write("project.faf", "# one\n# two\r\n# three\n# four\r\n");
  await bench.press("Open a folder");
  await bench.expectText("# one\n# two\n# three\n# four\n");
  for (const key of ["ControlOrMeta+Home", "ArrowDown", "End", "Enter", "#"]) await bench.editor.press(key);
  for (const key of ["ControlOrMeta+A", "Delete", "ControlOrMeta+Z"]) await bench.editor.press(key);
  await save(bench, "project.faf", "Saved");
  expect(await disk.read("project.faf")).toBe("# one\n# two\r\n#\r\n# three\n# four\r\n");
});

test("a file that changed or appeared meanwhile is never saved over, even by a double click @once", async ({
  chrome,
}) => {
  const { bench, disk } = await openFolder(chrome, { "project.faf": named("a") });
  await bench.append("# mine");
  await disk.write("project.faf", named("theirs"));
  await disk.write("AGENTS.md", RULES);

  // Slow enough that the first click has been answered before the second.
  await bench.button("Save to folder AGENTS.md").dblclick({ delay: 150 });
  await save(bench, "AGENTS.md", "Nothing was saved:");
  expect(await disk.read("AGENTS.md")).toBe(RULES);
  await bench.press("Merge into that version");
  await expect(bench.preview).toContainText("Ask first.");
  await save(bench, "AGENTS.md", "Saved");
  expect(await disk.read("AGENTS.md")).toMatch(/Ask first\..*faf:end/s);

  for (const _ of ["once", "twice"]) await save(bench, "project.faf", "Nothing was saved:");
  expect(await disk.read("project.faf")).toBe(named("theirs"));
  await expectAccessiblePage(bench.page);
  await bench.press("Load that version");
  expect(await bench.texts()).toEqual([named("theirs"), `${named("a")}# mine`]);
});
