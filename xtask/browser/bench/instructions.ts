// What the tools on instructions cost: round trips on real repositories, and time and memory on very large ones.

import { Browser, stopWorkers } from "../chromium.ts";
import { github } from "../forges/github.ts";
import type { Repository, Tree } from "../forges/repository.ts";
import { memorySizes } from "../memory.ts";
import { byOrigin, serve } from "../server.ts";
import { Target } from "../target.ts";
import { clones } from "./clones.ts";
import { Costs, Distant } from "./distant.ts";
import { median, row } from "./report.ts";
import { timeCall } from "./timing.ts";
import { treeOf } from "./trees.ts";

const GITHUB = "https://github.com";

const times = <T>(count: number, item: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => item(n));

const hasInstructions = (tree: Tree) => ["AGENTS.md", "CLAUDE.md"].some((name) => name in tree);

/** A repository whose first pull request changes `paths`. */
function withPull(main: Tree, paths: string[]): Repository {
  const change = { ...main, ...Object.fromEntries(paths.map((path) => [path, "changed\n"])) };
  return { branches: { main, change }, pulls: { 1: "change" } };
}

async function roundTrips(): Promise<void> {
  const served: Record<string, Repository> = {};
  const costs = new Costs();
  await Distant.use(GITHUB, byOrigin(github(served)), async (distant) => {
    for (const { tree } of clones().filter(({ tree }) => hasInstructions(tree))) {
      // Ten files, spread evenly over the tree.
      const all = Object.keys(tree);
      const paths = times(10, (n) => all[Math.floor(((n + 0.5) * all.length) / 10)] as string);
      served["o/r"] = withPull(tree, paths);
      const [root, pull] = [`${GITHUB}/o/r`, `${GITHUB}/o/r/pull/1`];
      // Untimed: it opens the connections, and has the stand-in load the files.
      await distant.firstCall(root, "check_agents_md");
      costs.add("check_agents_md", await distant.firstCall(root, "check_agents_md"));
      costs.add("read_agents_md on a pull request", await distant.firstCall(pull, "read_agents_md"));
      costs.add("the next call: read_files", await distant.call("read_files", { paths: paths.slice(0, 2) }));
      costs.add("read_agents_md on a repository", await distant.firstCall(root, "read_agents_md"));
    }
  });
  costs.report();
}

/** Half of the rules match one of the changed files, and all have globs that must be tried on each. */
function largePull(): Repository {
  const rule = (n: number) =>
    `---\npaths: ["packages/package-${n}/**/*.{ts,tsx}", "**/*.test.*", "*.py"]\n---\n${`Rule ${n}.\n`.repeat(200)}`;
  const rules = Object.fromEntries(times(100, (n) => [`.claude/rules/${n}.md`, rule(n)]));
  const paths = times(
    3000,
    (n) => `packages/package-${n % 50}/src/components/area-${n % 13}/changed-${n}.ts`,
  );
  return withPull({ ...treeOf(10_000), ...rules }, paths);
}

/** Nothing but references, of which a tenth are stale. */
function largeInstructions(files: number, paths: number): Repository {
  const tree = treeOf(paths);
  const real = Object.keys(tree);
  const text = (file: number) => {
    const line = (n: number) => {
      const path = real[(file * 4001 + n) % real.length] as string;
      return `- See \`${n % 10 ? path : path.replace("element", "gone")}\`.\n`;
    };
    const whole = times(5000, line).join("");
    return whole.slice(0, whole.lastIndexOf("\n", 256 * 1024 - 1) + 1);
  };
  const rules = Object.fromEntries(times(files, (n) => [`.claude/rules/${n}.md`, text(n)]));
  return { branches: { main: { ...tree, ...rules } } };
}

async function largeInputs(): Promise<void> {
  const cases: [measure: string, tool: string, page: string, repository: Repository][] = [
    ["a pull request of 3,000 files with 100 rules", "read_agents_md", "/pull/1", largePull()],
    ["6 files of 256 KiB against 10,000 paths", "check_agents_md", "", largeInstructions(6, 10_000 - 6)],
    ["60 files of 256 KiB against 100,000 paths", "check_agents_md", "", largeInstructions(60, 100_000 - 60)],
  ];
  const hosts = github(Object.fromEntries(cases.map(([, , , repository], n) => [`o/r${n}`, repository])));
  const server = await serve(byOrigin(hosts), true);
  const browser = await Browser.launch({ native: true, port: server.port });
  try {
    await browser.add(GITHUB);
    const page = await browser.context.newPage();
    for (const [n, [measure, tool, route]] of cases.entries()) {
      const [whole, inModule, bytes]: [number[], number[], number[]] = [[], [], []];
      /** A new worker has a new instance, whose memory is one call's alone, and has not met the site's rate limit. */
      async function startAfresh(): Promise<Target> {
        await stopWorkers(await browser.context.newCDPSession(page));
        await page.goto(`${GITHUB}/o/r${n}${route}`);
        await timeCall(page, "score_faf", { yaml: "a: b" });
        return Target.worker(browser);
      }
      for (let round = 0; round < 5; round++) {
        const worker = await startAfresh();
        whole.push(await timeCall(page, tool, {}));
        bytes.push(Math.max(...(await memorySizes(worker))));
        // The profiler slows a call, so it gets one of its own.
        inModule.push(await moduleTime(await startAfresh(), () => timeCall(page, tool, {})));
      }
      const [cpu, all] = [inModule, whole].map((values) => median(values).toFixed(0));
      row(
        `${tool}, ${measure}`,
        `${cpu} ms in the module, ${(median(bytes) / 1e6).toFixed(1)} MB | ${all} ms in all`,
      );
    }
  } finally {
    await browser.context.close();
    server.close();
  }
}

interface Profile {
  nodes: { id: number; callFrame: { url: string } }[];
  samples: number[];
  /** In microseconds. */
  timeDeltas: number[];
}

/** The milliseconds that the worker spends in WASM during `act`, by the sampling profiler. */
async function moduleTime(worker: Target, act: () => Promise<unknown>): Promise<number> {
  await worker.send("Profiler.enable");
  await worker.send("Profiler.start");
  await act();
  const { profile } = await worker.send<{ profile: Profile }>("Profiler.stop");
  const inModule = new Set(
    profile.nodes.filter(({ callFrame }) => /wasm/.test(callFrame.url)).map(({ id }) => id),
  );
  const deltas = profile.timeDeltas.filter((_, index) => inModule.has(profile.samples[index] as number));
  return deltas.reduce((sum, delta) => sum + delta, 0) / 1000;
}

export async function instructions(): Promise<void> {
  await roundTrips();
  await largeInputs();
}
