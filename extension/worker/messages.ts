// Answers each message, after checking who sent it.

import type { MessageOf, PageRequests, ReplyTo, Requests, UserRequests } from "../shared/protocol";
import { permitsOf } from "./headers";
import { abandon, setSite } from "./sites";
import { admits, siteList, targetOf, viewOf } from "./store";

type Sender = chrome.runtime.MessageSender;
type Handlers<Keys extends keyof Requests> = {
  [T in Keys]: (message: MessageOf<T>, sender: Sender) => Promise<ReplyTo<T>>;
};

const FROM_PAGES: Handlers<keyof PageRequests> = {
  async admit({ document }, sender) {
    const permits = document && (await admits(sender)) ? await permitsOf(sender, document) : undefined;
    // Asked again, since reading the headers can take long enough for the user to switch the site off.
    return { enabled: await admits(sender), permits };
  },
  async polyfill(_, sender) {
    const injection = { target: targetOf(sender), world: "MAIN", injectImmediately: true } as const;
    if (!(await admits(sender))) return false;
    await chrome.scripting.executeScript({ ...injection, files: ["page.js", "polyfill.js"] });
    return true;
  },
  async live({ tools }, sender) {
    if (sender.frameId !== 0 || sender.documentLifecycle !== "active") return null;
    const tabId = sender.tab?.id;
    const isLive = tools > 0 && (await admits(sender));
    await Promise.all([
      chrome.action.setBadgeText({ tabId, text: isLive ? "on" : "" }),
      chrome.action.setBadgeBackgroundColor({ tabId, color: "#0b6b4f" }),
      chrome.action.setTitle({ tabId, title: isLive ? "faf-webmcp: tools are live on this page" : "" }),
    ]);
    return null;
  },
};

const FROM_USER: Handlers<keyof UserRequests> = {
  view: ({ url }) => viewOf(url),
  list: siteList,
  set: ({ origin, setting }) => setSite(origin, setting),
  abandon: ({ origin }) => abandon(origin).then(() => null),
};

export function dispatch(
  message: { type: string },
  sender: Sender,
  reply: (answer: unknown) => void,
): boolean {
  const handlers = sender.origin === location.origin ? FROM_USER : FROM_PAGES;
  if (!Object.hasOwn(handlers, message?.type)) return false;
  Reflect.get(handlers, message.type)(message, sender).then(reply, (error: Error) =>
    reply({ error: "unavailable", message: `Chrome refused: ${error.message}` }),
  );
  return true;
}
