// What an enabled page pays as it loads, if it never calls a tool.

import type { Browser } from "../chromium";
import { interleave, ratio, row, spread } from "./report";
import { installBare, rest, SITES } from "./starts";

/** One load differs from the next by about as much as we add. With this many, runs agree to about 0.2 ms. */
const ROUNDS = 251;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
  args?: { data?: { url?: string } };
}

/** CPU time of every task on the thread that loaded the page. */
function mainThreadTime(events: TraceEvent[]): number {
  const commit = events.find(
    ({ name, args }) => name === "CommitLoad" && args?.data?.url?.includes("/blank"),
  );
  const tasks = events.filter(
    ({ name, pid, tid }) =>
      name === "ThreadControllerImpl::RunTask" && pid === commit?.pid && tid === commit?.tid,
  );
  return tasks.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000;
}

export async function idle(browser: Browser): Promise<void> {
  await installBare(browser);
  const page = await browser.open("about:blank");
  for (const elements of [0, 3000]) {
    async function timeLoad(name: string): Promise<number> {
      await page.goto(`${SITES[name]}/blank?first`);
      await rest(page);
      await browser.context.browser()?.startTracing(page, { categories: ["toplevel", "devtools.timeline"] });
      await page.goto(`${SITES[name]}/blank?elements=${elements}`);
      await rest(page);
      const { traceEvents } = JSON.parse(`${await browser.context.browser()?.stopTracing()}`);
      return mainThreadTime(traceEvents);
    }
    const times = await interleave(Object.keys(SITES), timeLoad, ROUNDS);
    const { ours = [], bare = [] } = times;
    const added = ours.map((ms, index) => ms - (bare[index] as number));
    row(
      `a page of ${elements} elements, main thread: added to the bare extension's`,
      `${spread(added, " ms")} | `,
    );
    ratio("the same: time over the bare extension's", times, "ours", "bare");
  }
  await page.close();
}
