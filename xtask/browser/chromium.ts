// Starts the user's Chrome or Chromium with a throwaway profile and the built extension.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { type BrowserContext, type CDPSession, chromium, expect, type Page } from "@playwright/test";
import { Target } from "./target.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map(
    (name) => `${process.env[name]}\\Google\\Chrome\\Application\\chrome.exe`,
  ),
];

export function findChrome(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = process.env.CHROME ?? [...onPath, ...USUAL_PLACES].find(existsSync);
  if (found) return found;
  throw new Error(
    "Found no Chrome or Chromium. Install one (on Debian: sudo apt install chromium), or set CHROME to its path.",
  );
}

export interface Options {
  /** Whether the browser has WebMCP of its own. */
  native: boolean;
  /** The loopback port that answers for every host, so that nothing leaves the machine. */
  port?: number;
  headed?: boolean;
  /** A profile to keep. This needs Chromium, since branded Chrome ignores `--load-extension`. */
  profile?: string;
  extension?: string;
  /** Opens a DevTools port, whose number Chrome writes to the profile. */
  debuggable?: boolean;
  /** Lets `tests/browser/support/prompt.js` press Chrome's permission prompt. It needs `profile`. */
  prompts?: boolean;
  /** Leaves open the page that the extension opens when it is installed. */
  keepWelcome?: boolean;
  /** Another home folder for the browser, and so for the native program that it starts. */
  home?: string;
  /** More command-line switches. */
  args?: string[];
}

export function switches({
  native,
  port,
  headed,
  profile,
  extension = "dist",
  debuggable,
  prompts,
  args = [],
}: Options): string[] {
  const features = [native && "WebMCP", prompts && "ui-debug-tools-enable-synthetic-events"].filter(Boolean);
  const loopback = [
    `--host-resolver-rules=MAP * 127.0.0.1:${port}`,
    "--no-proxy-server",
    "--ignore-certificate-errors",
  ];
  return [
    ...(headed ? [] : ["--headless=new", "--window-size=1280,900", "--screen-info={1600x1200}"]),
    ...(features.length ? [`--enable-features=${features}`] : []),
    ...(port ? loopback : []),
    ...(debuggable ? ["--remote-debugging-port=0"] : []),
    // An extension loaded through DevTools loses its permissions when the browser closes.
    ...(profile ? [`--load-extension=${resolve(extension)}`] : []),
    // The second lifts the rule that a dialog ignores input in its first moments.
    ...(prompts ? ["--enable-ui-devtools=0", "--disable-input-event-activation-protection"] : []),
    ...args,
  ];
}

/** An X display's key is in the real home folder, unless a variable names it. */
const environmentWithHome = (home: string) => ({
  XAUTHORITY: join(homedir(), ".Xauthority"),
  ...process.env,
  HOME: home,
});

export class Browser {
  readonly context: BrowserContext;
  readonly session: CDPSession;
  readonly id: string;

  constructor(context: BrowserContext, session: CDPSession, id: string) {
    this.context = context;
    this.session = session;
    this.id = id;
  }

  static async launch(options: Options): Promise<Browser> {
    const { headed, profile = "", extension = "dist" } = options;
    const isNewProfile = !profile || !existsSync(join(profile, "Default"));
    // Releases up to 0.2.2 have no such page.
    const opensWelcome = isNewProfile && existsSync(join(extension, "welcome.html"));
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findChrome(),
      headless: false,
      chromiumSandbox: !!headed && process.getuid?.() !== 0,
      viewport: null,
      env: options.home ? environmentWithHome(options.home) : undefined,
      ignoreDefaultArgs: ["--disable-extensions", "--disable-back-forward-cache"],
      args: ["--enable-unsafe-extension-debugging", ...switches(options)],
    });
    const session = (await context.browser()?.newBrowserCDPSession()) as CDPSession;
    let id: string;
    if (profile) {
      const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
      id = new URL(worker.url()).hostname;
    } else {
      ({ id } = await session.send("Extensions.loadUnpacked", { path: resolve(extension) }));
    }
    const browser = new Browser(context, session, id);
    if (opensWelcome && !options.keepWelcome) await (await browser.welcomePage()).close();
    return browser;
  }

  /** Waits for the page that the extension opens when it is installed. */
  async welcomePage(): Promise<Page> {
    const find = () => this.context.pages().find((page) => page.url() === this.url("welcome.html"));
    await expect.poll(find, { intervals: [20], timeout: 30_000 }).toBeDefined();
    return find() as Page;
  }

  url(file: string): string {
    return `chrome-extension://${this.id}/${file}`;
  }

  async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  /** Calls what Chrome's own extensions page calls. */
  async manage<T>(method: string, ...args: unknown[]): Promise<T> {
    // Any address of that page has the API, and this one is far quicker to open than the page itself.
    const page = await Target.openHidden(this, "chrome://extensions/strings.m.js");
    const result = await page.evaluateAsUser(
      ([method, args]) => Reflect.get(chrome, "developerPrivate")[method](...args),
      [method, args] as const,
    );
    await page.close();
    return result;
  }

  /** Answers Chrome's permission prompt ahead of time: the extension's own request then resolves true. */
  async allow(origin: string): Promise<void> {
    await this.manage("addHostPermission", this.id, patternOf(origin));
  }

  /** Adds a site through the options page's form. */
  async add(origin: string, button: "Enable" | "Block" = "Enable"): Promise<void> {
    await this.allow(origin);
    const page = await Target.openHidden(this, this.url("options.html"));
    await page.evaluateAsUser(
      ({ origin, button }) => {
        const form = document.forms[0] as HTMLFormElement;
        (form.querySelector("input") as HTMLInputElement).value = origin;
        [...form.querySelectorAll("button")].find(({ textContent }) => textContent === button)?.click();
      },
      { origin, button },
    );
    await page.shows(`${origin} is `);
    await page.close();
  }
}

export async function stopWorkers(session: Pick<CDPSession, "send">): Promise<void> {
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
}

export function patternOf(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${protocol}//${hostname}:${port || (protocol === "https:" ? 443 : 80)}/*`;
}
