// The workbench, as a person uses it.

import { readFileSync } from "node:fs";
import { expect, RAW } from "./index";

export class Workbench {
  static async open(chrome) {
    const bench = new Workbench(await chrome.open(chrome.url("workbench.html")));
    await expect(bench.page.locator("#score")).not.toBeEmpty();
    return bench;
  }

  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "project.faf" });
    this.preview = page.getByRole("textbox", { name: "AGENTS.md" });
    this.notice = page.locator("#notice");
    this.title = page.locator("#name");
    this.projects = page.locator("#projects li > button:first-child");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  field = (name) => this.page.getByRole("textbox", { name, exact: true });
  select = (name) => this.projects.filter({ hasText: name }).first().click();

  /** The lines on screen, which for a short text are all of them. */
  text = async () =>
    (await this.editor.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n");
  expectText = (text) => expect.poll(this.text).toBe(text);

  async replaceText(text) {
    await this.editor.press("ControlOrMeta+A");
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async append(text) {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  async openLink(link) {
    await this.field("Link").fill(link);
    await this.page.keyboard.press("Enter");
  }

  async openRepository(link) {
    await this.openLink(link);
    await expect(this.title).toContainText(link);
  }

  async download(name) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(`Download ${name}`),
    ]);
    expect(download.suggestedFilename()).toBe(name);
    return readFileSync(await download.path(), "utf8");
  }

  async clipboard() {
    await this.field("Link").fill("");
    await this.page.keyboard.press("ControlOrMeta+V");
    return this.field("Link").inputValue();
  }

  /** Drops real files or a real folder on the editor, as from the desktop. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const { x, y } = await this.page.locator("#editor").boundingBox();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: x + 100, y: y + 10, data });
  }

  /** The text of every listed project. */
  async texts() {
    const texts = [];
    for (const project of await this.projects.all()) {
      await project.click();
      texts.push(await this.download("project.faf"));
    }
    return texts;
  }
}

export const named = (name) => `project:\n  name: ${name}\n`;

/** Gives the GitHub repository `o/NAME` a project.faf, and returns that file's address. */
export const repository = (web, name, text = named(name)) =>
  web.file(`${RAW}/o/${name}/HEAD/project.faf`, text);
