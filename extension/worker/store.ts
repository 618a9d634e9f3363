// Reads the user's list, and Chrome's permission for each site on it.

import type { Failure, SiteList } from "../generated/contract";
import { load } from "../shared/engine";
import { isFailure } from "../shared/failure";
import type { SiteView } from "../shared/protocol";
import { parseSite, readList } from "../shared/rules";

let list: Promise<SiteList | Failure> | undefined;
const enabled = new Map<string, Promise<boolean>>();

/** Call when the list or a permission has changed. */
export function forget(): void {
  list = undefined;
  enabled.clear();
}

/** Resolves with the module loaded, since only Rust can read the value. */
export async function stored(): Promise<unknown> {
  const [{ sites }] = await Promise.all([chrome.storage.local.get("sites"), load()]);
  return sites;
}

export function siteList(): Promise<SiteList | Failure> {
  list ??= stored().then(readList);
  list.catch(forget);
  return list;
}

export async function viewOf(url: string): Promise<SiteView | Failure | null> {
  const known = await siteList();
  if (isFailure(known)) return known;
  const site = parseSite(URL.parse(url)?.origin ?? "");
  if (isFailure(site)) return null;
  const granted = await chrome.permissions.contains({ origins: [site.pattern] });
  return { site, setting: known.sites[site.origin] ?? null, granted };
}

/** A permission alone enables nothing, and neither does the list alone. */
export function isEnabled(origin: string): Promise<boolean> {
  let answer = enabled.get(origin);
  if (!answer) {
    answer = viewOf(origin).then(
      (view) => !!view && !isFailure(view) && view.granted && view.setting === "enabled",
    );
    answer.catch(forget);
    enabled.set(origin, answer);
  }
  return answer;
}

/** Judges a content script by what the browser says of it, not by what it says. */
export async function admits({
  origin,
  tab,
  frameId,
  documentLifecycle,
}: chrome.runtime.MessageSender): Promise<boolean> {
  // A prerendered page is not yet its tab's page, and its top frame is not frame 0.
  const isInOwnPage =
    frameId === 0 || documentLifecycle === "prerender" || URL.parse(tab?.url ?? "")?.origin === origin;
  return !!origin && !!tab && isInOwnPage && isEnabled(origin);
}

export const targetOf = ({
  tab,
  documentId,
}: chrome.runtime.MessageSender): chrome.scripting.InjectionTarget => ({
  tabId: tab?.id as number,
  documentIds: [documentId as string],
});
