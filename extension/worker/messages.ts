// Answers each message, after checking who sent it.

import type { Failure } from "../generated/contract";
import { SWITCHED_OFF } from "../shared/failure";
import type {
  Answer,
  Arrival,
  MessageOf,
  PageRequests,
  Question,
  ReplyTo,
  Requests,
  UserRequests,
} from "../shared/protocol";
import { call } from "./calls";
import { permitsOf } from "./headers";
import { setSite } from "./sites";
import { admits, siteList, targetOf, viewOf } from "./store";
import { catchUp } from "./tabs";

type Sender = chrome.runtime.MessageSender;
type Handlers<Keys extends keyof Requests> = {
  [T in Keys]: (
    message: MessageOf<T>,
    sender: Sender,
    signal: AbortSignal,
    port: chrome.runtime.Port,
  ) => Promise<ReplyTo<T> | Failure>;
};

const inject = (sender: Sender, world: "ISOLATED" | "MAIN", files: string[]) =>
  chrome.scripting.executeScript({ target: targetOf(sender), world, files, injectImmediately: true });

const FROM_PAGES: Handlers<keyof PageRequests> = {
  async admit({ document }, sender) {
    const enabled = await admits(sender);
    if (!enabled || !document) return { enabled };
    const [permits] = await Promise.all([
      permitsOf(sender, document),
      document.mode === "polyfill" && inject(sender, "ISOLATED", ["bridge.js"]),
    ]);
    // Asked again, since reading the headers can take long enough for the user to switch the site off.
    return { enabled: await admits(sender), permits };
  },
  async polyfill(_, sender) {
    if (!(await admits(sender))) return SWITCHED_OFF;
    await inject(sender, "MAIN", ["page.js", "polyfill.js"]);
    return null;
  },
  async follow(_message, _sender, _signal, port) {
    port.onDisconnect.addListener(catchUp);
    return null;
  },
  async live({ tools }, sender) {
    if (sender.frameId !== 0 || sender.documentLifecycle !== "active") return null;
    const tabId = sender.tab?.id;
    // Awaited whatever the count, so that a later one cannot overtake an earlier.
    const isLive = (await admits(sender)) && tools > 0;
    await Promise.all([
      chrome.action.setBadgeText({ tabId, text: isLive ? "on" : "" }),
      chrome.action.setBadgeBackgroundColor({ tabId, color: "#0b6b4f" }),
      chrome.action.setTitle({ tabId, title: isLive ? "faf-webmcp: tools are live on this page" : "" }),
    ]);
    return null;
  },
  call,
};

const FROM_USER: Handlers<keyof UserRequests> = {
  view: ({ url }) => viewOf(url),
  list: siteList,
  set: setSite,
};

const refused = ({ message }: Error): Failure => ({
  error: "unavailable",
  message: `Chrome refused: ${message}`,
});

export function serve(port: chrome.runtime.Port): void {
  const sender = port.sender ?? {};
  const isUser = sender.origin === location.origin;
  const handlers = isUser ? FROM_USER : FROM_PAGES;
  const running = new Map<number, AbortController>();

  port.onMessage.addListener(async ({ id, type, message }: Question) => {
    if (!type) return running.get(id)?.abort();
    if (!Object.hasOwn(handlers, type))
      return port.postMessage({ id, answer: SWITCHED_OFF } satisfies Answer);
    const controller = new AbortController();
    running.set(id, controller);
    const handle = async () => Reflect.get(handlers, type)(message, sender, controller.signal, port);
    // A trap fails the first try and leaves a new instance for the second.
    const answer = await handle().catch(handle).catch(refused);
    if (running.delete(id)) port.postMessage({ id, answer } satisfies Answer);
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    for (const controller of running.values()) controller.abort();
    running.clear();
  });
  if (!isUser) chrome.runtime.sendMessage<Arrival>({ tabId: sender.tab?.id }).catch(() => {});
}
