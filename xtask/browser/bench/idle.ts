// What an enabled page pays as it loads, if it never calls a tool.

import type { Browser } from "../chromium";
import { interleave, LOAD_ROUNDS, row, spread } from "./report";
import { installBare, rest, SITES } from "./starts";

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
  const sites: Record<string, string> = { ...SITES, none: "https://none.test" };
  const page = await browser.open("about:blank");
  for (const elements of [0, 3000]) {
    async function timeLoad(name: string): Promise<number> {
      await page.goto(`${sites[name]}/blank?first`);
      await rest(page);
      await browser.context.browser()?.startTracing(page, { categories: ["toplevel", "devtools.timeline"] });
      await page.goto(`${sites[name]}/blank?elements=${elements}`);
      await rest(page);
      const { traceEvents } = JSON.parse(`${await browser.context.browser()?.stopTracing()}`);
      return mainThreadTime(traceEvents);
    }
    const times = await interleave(Object.keys(sites), timeLoad, LOAD_ROUNDS);
    for (const [name, base, words] of [
      ["bare", "none", "the bare extension over none"],
      ["ours", "bare", "ours over the bare extension"],
    ] as const) {
      const added = times[name]?.map((ms, index) => ms - (times[base]?.[index] as number)) ?? [];
      row(`a page of ${elements} elements, main thread: ${words}`, `${spread(added, " ms")} | `);
    }
  }
  await page.close();
}
