// What an enabled site pays on a large page that keeps changing, and never calls a tool.

import type { Page } from "@playwright/test";
import type { Browser } from "../chromium";
import { interleave, row, spread } from "./report";

const ELEMENTS = 20_000;

/** Milliseconds for one change, with the observers' callbacks that follow it. */
const timeChange = (page: Page) =>
  page.evaluate(async () => {
    const start = performance.now();
    for (let n = 0; n < 20; n++) {
      document.querySelector("i")?.replaceChildren(document.createElement("b"));
      await null;
    }
    return (performance.now() - start) / 20;
  });

export async function busy(browser: Browser, mode = "native"): Promise<void> {
  const pages: Record<string, Page> = {
    ours: await browser.open("https://bench.test/blank"),
    none: await browser.open("https://none.test/blank"),
  };
  for (const page of Object.values(pages)) {
    await page.evaluate((count) => document.body.setHTMLUnsafe("<i>a</i>".repeat(count)), ELEMENTS);
  }
  await pages.ours?.waitForFunction(() => "modelContext" in document, null, { polling: 50 });
  const { ours = [], none = [] } = await interleave(Object.keys(pages), (name) =>
    timeChange(pages[name] as Page),
  );
  const added = ours.map((ms, index) => ms - (none[index] as number));
  row(`${mode}, a page of ${ELEMENTS} elements: added to each change`, `${spread(added, " ms")} | `);
}
