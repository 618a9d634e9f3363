// A DevTools target that Playwright does not offer as a page: the real popup, the service worker or a hidden page.

import type { CDPSession, Page } from "@playwright/test";
import type { Browser } from "./chromium.ts";

interface Reply {
  id?: number;
  result?: unknown;
  error?: { message: string };
}

interface Evaluation {
  result: { value?: unknown };
  exceptionDetails?: { exception?: { description?: string } };
}

interface TargetEvent {
  targetId?: string;
  targetInfo?: { url: string; targetId: string };
}

function next(
  session: CDPSession,
  name: "Target.targetInfoChanged" | "Target.targetDestroyed",
  wanted: (event: TargetEvent) => boolean,
): Promise<TargetEvent> {
  return new Promise((resolve) => {
    const listener = (event: TargetEvent) => {
      if (!wanted(event)) return;
      session.off(name, listener);
      resolve(event);
    };
    session.on(name, listener);
  });
}

let lastId = 0;

export class Target {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private readonly session: CDPSession;
  private readonly sessionId: string;
  readonly targetId: string;

  private constructor(session: CDPSession, sessionId: string, targetId: string) {
    this.session = session;
    this.sessionId = sessionId;
    this.targetId = targetId;
    session.on("Target.receivedMessageFromTarget", (event) => {
      const reply: Reply = JSON.parse(event.message);
      if (event.sessionId === sessionId) this.waiting.get(reply.id ?? 0)?.(reply);
    });
  }

  static async attach({ session }: Browser, targetId: string): Promise<Target> {
    const { sessionId } = await session.send("Target.attachToTarget", { targetId, flatten: false });
    return new Target(session, sessionId, targetId);
  }

  /** The extension's worker, which must be running. */
  static async worker(browser: Browser): Promise<Target> {
    const { targetInfos } = await browser.session.send("Target.getTargets");
    const worker = targetInfos.find(({ url }) => url.startsWith(browser.url("worker")));
    return Target.attach(browser, worker?.targetId as string);
  }

  /** Loads a page that has no tab and is never drawn, which takes a third of the time. */
  static async openHidden(browser: Browser, url: string): Promise<Target> {
    const { session } = browser;
    await session.send("Target.setDiscoverTargets", { discover: true });
    const { targetId } = await session.send("Target.createTarget", { url, hidden: true, background: true });
    const page = await Target.attach(browser, targetId);
    // DevTools holds this back until the navigation has committed.
    await page.evaluate(async () => {
      if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
    });
    return page;
  }

  /** Clicks the toolbar button, which grants `activeTab` as `chrome.action.openPopup()` does not. */
  static async openPopup(browser: Browser, page: Page): Promise<Target> {
    const { session } = browser;
    await page.bringToFront();
    const { targetInfos } = await session.send("Target.getTargets", { filter: [{ type: "tab" }] });
    const tab = targetInfos.find(({ url }) => url === page.url());
    await session.send("Target.setDiscoverTargets", { discover: true });
    const opened = next(
      session,
      "Target.targetInfoChanged",
      ({ targetInfo }) => targetInfo?.url === browser.url("popup.html"),
    );
    await session.send("Extensions.triggerAction", { id: browser.id, targetId: tab?.targetId as string });
    const popup = await Target.attach(browser, (await opened).targetInfo?.targetId as string);
    await popup.shows("Workbench");
    return popup;
  }

  async send<T>(method: string, params: object = {}): Promise<T> {
    const id = ++lastId;
    const reply = new Promise<Reply>((resolve) => this.waiting.set(id, resolve));
    await this.session.send("Target.sendMessageToTarget", {
      sessionId: this.sessionId,
      message: JSON.stringify({ id, method, params }),
    });
    const { result, error } = await reply;
    if (error) throw new Error(`${method}: ${error.message}`);
    return result as T;
  }

  async evaluate<A, R>(func: string | ((arg: A) => R), arg?: A, userGesture = false): Promise<Awaited<R>> {
    const expression = typeof func === "string" ? func : `(${func})(${JSON.stringify(arg)})`;
    const { result, exceptionDetails } = await this.send<Evaluation>("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
      userGesture,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    return result.value as Awaited<R>;
  }

  /** Chrome treats what `func` does as the result of a person's press. */
  evaluateAsUser<A, R>(func: (arg: A) => R, arg: A): Promise<Awaited<R>> {
    return this.evaluate(func, arg, true);
  }

  /** Resolves once the page's visible text includes `text`. */
  shows(text: string): Promise<void> {
    const wait = (text: string) =>
      new Promise<void>((resolve, reject) => {
        // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
        const visible = () => document.body?.innerText ?? "";
        const check = () => visible().includes(text) && resolve();
        new MutationObserver(check).observe(document, { childList: true, subtree: true, attributes: true });
        setTimeout(() => reject(new Error(`No "${text}" in: ${visible()}`)), 10_000);
        check();
      });
    return this.evaluate(wait, text);
  }

  /** Waits for a control, and presses it with the keyboard, which is a user gesture and needs no settled layout. */
  async press(name: string): Promise<void> {
    const focus = (name: string) =>
      new Promise<void>((resolve, reject) => {
        const observer = new MutationObserver(check);
        function check(): void {
          const control = [...document.querySelectorAll<HTMLElement>("button, a")].find(
            (each) => each.checkVisibility() && (each.role === name || each.textContent === name),
          );
          if (!control) return;
          observer.disconnect();
          control.focus();
          resolve();
        }
        observer.observe(document, { childList: true, subtree: true, attributes: true });
        setTimeout(() => reject(new Error(`No "${name}" to press`)), 10_000);
        check();
      });
    await this.evaluate(focus, name);
    // Not awaited, since the press may close the popup before it is acknowledged.
    this.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      text: "\r",
      windowsVirtualKeyCode: 13,
    }).catch(() => {});
  }

  async useTheme(value: "light" | "dark"): Promise<void> {
    await this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] });
  }

  async screenshot(): Promise<Buffer> {
    // Chrome resizes the popup some frames after its content changes.
    await this.evaluate(async () => {
      for (let frames = 0; frames < 120 && innerHeight < document.body.offsetHeight; frames++)
        await new Promise(requestAnimationFrame);
    });
    const { data } = await this.send<{ data: string }>("Page.captureScreenshot");
    return Buffer.from(data, "base64");
  }

  async close(): Promise<void> {
    const closed = next(this.session, "Target.targetDestroyed", ({ targetId }) => targetId === this.targetId);
    await this.session.send("Target.closeTarget", { targetId: this.targetId });
    await closed;
  }
}
