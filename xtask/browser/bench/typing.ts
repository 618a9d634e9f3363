// Typing in the workbench: how long a key press holds the page, and how long until its score is there.

import type { Page } from "@playwright/test";
import type { Browser } from "../chromium";
import { generated } from "./inputs";
import { interleave, row, spread } from "./report";

const FRAME_MS = 1000 / 60;

interface Press {
  /** From the key press to the end of the task that puts it in the text. */
  held: number;
  scored: number;
}

/** Times the next key press, which must change the score. */
function timeNextPress(): void {
  const changed = (target: Node) =>
    new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(target, { childList: true, characterData: true, subtree: true });
    });
  const nextTask = () =>
    Reflect.get(globalThis, "scheduler").postTask(() => performance.now(), { priority: "user-blocking" });
  const pressed = new Promise<number>((resolve) =>
    addEventListener("keydown", (event) => resolve(event.timeStamp), { once: true, capture: true }),
  );
  const text = document.getElementById("editor")?.shadowRoot?.querySelector(".cm-content") as Node;
  const times = [
    pressed,
    changed(text).then(nextTask),
    changed(document.getElementById("score") as Node).then(nextTask),
  ] as const;
  const press = Promise.all(times).then(([start, held, scored]) => ({
    held: held - start,
    scored: scored - start,
  }));
  Reflect.set(globalThis, "press", press);
}

async function press(page: Page, key: string): Promise<Press> {
  await page.evaluate(timeNextPress);
  await page.keyboard.press(key);
  const times = await page.evaluate(() => Reflect.get(globalThis, "press"));
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  return times;
}

export async function typing(browser: Browser): Promise<void> {
  const page = await browser.open(browser.url("workbench.html"));
  for (const size of [2, 250]) {
    for (const place of ["text", "form"]) {
      const presses: Press[] = [];
      for (const yaml of generated(size * 1000)) {
        await page.evaluate(() => localStorage.clear());
        await page.getByRole("button", { name: "New" }).click();
        await page.getByRole("textbox", { name: "project.faf" }).focus();
        await page.evaluate(
          (yaml) => navigator.clipboard.writeText(`${yaml}monorepo:\n  remote_cache: `),
          yaml,
        );
        await page.keyboard.press("ControlOrMeta+V");
        await page.getByText("13 of 25 slots filled").waitFor();
        if (place === "form") await page.getByRole("textbox", { name: "Remote cache" }).focus();
        // One key fills the slot, and the next empties it.
        await interleave(["x", "Backspace"], async (key) => presses.push(await press(page, key)));
      }
      for (const [time, measure] of [
        ["held", "the page is held"],
        ["scored", "to the new score"],
      ] as const) {
        const times = presses.map((each) => each[time]);
        const frames = spread(
          times.map((ms) => ms / FRAME_MS),
          " frames",
        );
        row(
          `a key press in the workbench's ${place}, ${size} KB: ${measure}`,
          `${frames} | ${spread(times, " ms")}`,
        );
      }
    }
  }
  await page.close();
}
