// Every message between the extension's contexts.

import type { Code, Failure, Permits, Setting, Site, SiteList } from "../generated/contract";
import type { Packed } from "./pack";

export type Mode = "native" | "polyfill";

/** What the worker needs to judge a document by its headers. */
export interface DocumentFacts {
  mode: Mode;
  /** The address that it was loaded from, whatever `pushState` has done since. */
  url: string;
  status: number;
  /** The site's own service worker may have built it, so any headers seen are not its own. */
  intercepted: boolean;
  /** The `allow` attribute of its frame, and of each frame above. */
  allow: string[];
}

export interface SiteView {
  site: Site;
  setting: Setting | null;
  /** Whether Chrome lets the extension run there. */
  granted: boolean;
}

/** From a content script to the worker. */
export interface PageRequests {
  admit(message: { document?: DocumentFacts }): { enabled: boolean; permits?: Permits };
  /** Injects the polyfill's script into the sender's own world. */
  polyfill(message: object): boolean;
  live(message: { tools: number }): null;
}

/** From the extension's own pages to the worker, which takes these from no one else. */
export interface UserRequests {
  /** Null for an address that cannot be a site. */
  view(message: { url: string }): SiteView | Failure | null;
  list(message: object): SiteList | Failure;
  /** Takes effect at once where Chrome's permission is held, and otherwise when it is granted. */
  set(message: { origin: string; setting: Setting | null }): Failure | null;
  abandon(message: { origin: string }): null;
}

export type Requests = PageRequests & UserRequests;
export type MessageOf<T extends keyof Requests> = Parameters<Requests[T]>[0];
export type ReplyTo<T extends keyof Requests> = ReturnType<Requests[T]>;

export const ask = <T extends keyof Requests>(type: T, message: MessageOf<T>): Promise<ReplyTo<T>> =>
  chrome.runtime.sendMessage({ type, ...message });

/** To content scripts: the list has changed, or, from the popup, is the block in force? */
export type TabMessage = "recheck" | "block-status";
export type BlockStatus = "enforced" | "unconfirmed";

/** On the port that a content script opens to the worker. A message with no tool cancels that call. */
export interface CallRequest {
  id: number;
  tool?: string;
  input?: Packed;
  page?: string;
}
export interface CallReply {
  id: number;
  result: object;
}

export type Host = "page" | "worker";

/** Never holds a call's input or result. */
export interface CallRecord {
  tool: string;
  outcome: Code | "ok";
  host: Host;
  at: number;
  ms: number;
}

export type Refusal = "policy" | "agent-cluster" | "headers-unknown" | "insecure" | "sandboxed" | "failed";

/** What became of the tools in one document. */
export interface Offer {
  live: string[];
  /** Names that the page uses for tools of its own. */
  yielded: string[];
  refusal?: Refusal;
}

/** Pushed by the top frame on the port that the popup opens to it. */
export interface TabStatus extends Offer {
  mode: Mode;
  calls: CallRecord[];
}

export type Execute = (tool: string, input: unknown, signal?: AbortSignal) => Promise<object>;
