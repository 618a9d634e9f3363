// Every message between the extension's contexts.

import type { Code, DocumentFacts, Failure, Policy, Setting, SiteView } from "../generated/contract";
import type { Packed } from "./pack";

/** With no view where the stored text is no site. */
export type ListedSite = readonly [origin: string, view: SiteView | null];

/** To the worker, which decides who may send each. */
export interface Requests {
  /** Also sets the toolbar's badge. With no `document`, the sender knows its policy already. */
  check(message: { isLive: boolean; document?: DocumentFacts }): { isEnabled: boolean; policy?: Policy };
  /** Injects the polyfill's script into the sender's own world. */
  polyfill(message: object): object;
  isLoading(message: object): boolean;
  crash(message: { cause: string }): void;
  call(message: { tool: string; input: Packed }): object;
  /** Null for an origin that cannot be a site. */
  view(message: { origin: string }): SiteView | null;
  list(message: object): ListedSite[];
  /** Asks Chrome for the site's permission, so send it straight from the click. */
  set(message: { origin: string; pattern?: string; setting: Setting | null }): undefined;
}

export type MessageOf<T extends keyof Requests> = Parameters<Requests[T]>[0];
export type ReplyTo<T extends keyof Requests> = ReturnType<Requests[T]> | Failure;

/** With no type, it cancels the question of that id. */
export type Question = { id: number; type?: string; message?: object };
export type Answer = { id: number; answer: unknown };

/** To content scripts: the list has changed; or, from a view, is the block in force? */
export type TabMessage = "recheck" | "block-status";

/** What keeps a page of a blocked site from having tools. */
export type BlockStatus = { origin: string; by: "header" | "script" | "nothing" };

/** Never holds a call's input or result. */
export interface CallRecord {
  tool: string;
  outcome: Code | "ok";
  host: "page" | "worker";
  at: number;
  ms: number;
}

export type Refusal = "policy" | "agent-cluster" | "headers-unknown" | "insecure" | "sandboxed" | "failed";

/** What became of the tools in one document. */
export interface ToolReport {
  /** All but those that the page has taken or Chrome has refused. Absent while the tools are off. */
  live?: string[];
  refusal?: Refusal;
  native?: boolean;
}

/** Pushed by the top frame on the port that the popup opens to it. */
export type TabStatus = ToolReport & { calls: CallRecord[] };

export type Execute = (tool: string, input: unknown, signal?: AbortSignal) => Promise<object>;
