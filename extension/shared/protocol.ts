// Every message between the extension's contexts.

import type { Code, Permits, Setting, Site, SiteList } from "../generated/contract";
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
  polyfill(message: object): null;
  /** From a page that has seen the list change: the next one may have been prerendered with no script. */
  follow(message: object): null;
  live(message: { tools: number }): null;
  call(message: { tool: string; input: Packed; page?: string }): object;
}

/** From the extension's own pages to the worker, which takes these from no one else. */
export interface UserRequests {
  /** Null for an address that cannot be a site. */
  view(message: { url: string }): SiteView | null;
  list(message: object): SiteList;
  /** Asks Chrome for the site's permission, so send it straight from the click. Null when it is done. */
  set(message: { origin: string; pattern?: string; setting: Setting | null }): null;
}

export type Requests = PageRequests & UserRequests;
export type MessageOf<T extends keyof Requests> = Parameters<Requests[T]>[0];
export type ReplyTo<T extends keyof Requests> = ReturnType<Requests[T]>;

/** On a port to the worker. With no type, it cancels the question of that id. */
export interface Question {
  id: number;
  type?: string;
  message?: object;
}
/** Any request may be answered with a `Failure`. */
export interface Answer {
  id: number;
  answer: unknown;
}

/** From the worker to the popup: this tab's content script is running. */
export interface Arrival {
  tabId?: number;
}

/** To content scripts: the list has changed; are you there; or, from the popup, is the block in force? */
export type TabMessage = "recheck" | "ping" | "block-status";
export type BlockStatus = "enforced" | "unconfirmed";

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
