// Reads the user's list, and Chrome's permission for each site on it.

import type { Failure, SiteList } from "../generated/contract";
import { load } from "../shared/engine";
import { isFailure } from "../shared/failure";
import type { ListedSite, SiteView } from "../shared/protocol";
import { parseSite, readList, standingOf } from "../shared/rules";

type Sender = chrome.runtime.MessageSender;

let list: Promise<SiteList | Failure> | undefined;
const views = new Map<string, Promise<SiteView | null>>();

/** Call when the list or a permission has changed. */
export function forget(): void {
  list = undefined;
  views.clear();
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

async function lookUp(origin: string): Promise<SiteView | null> {
  const known = await siteList();
  const site = parseSite(origin);
  if (isFailure(known) || isFailure(site) || site.origin !== origin) return null;
  const setting = known.sites[origin] ?? null;
  const isGranted = await chrome.permissions.contains({ origins: [site.pattern] });
  return { site, setting, standing: standingOf(setting, isGranted) };
}

export function viewOf(origin: string): Promise<SiteView | null> {
  const view = views.get(origin) ?? lookUp(origin);
  views.set(origin, view);
  view.catch(forget);
  return view;
}

export async function listedSites(): Promise<ListedSite[] | Failure> {
  const known = await siteList();
  if (isFailure(known)) return known;
  return Promise.all(Object.keys(known.sites).map(async (origin) => [origin, await viewOf(origin)] as const));
}

/** Judges a content script by what the browser says of it, not by what it says. */
export async function isFromEnabledSite({
  origin,
  tab,
  frameId,
  documentLifecycle,
}: Sender): Promise<boolean> {
  // A prerendered page is not yet its tab's page, and its top frame is not frame 0.
  const isInOwnPage =
    frameId === 0 || documentLifecycle === "prerender" || URL.parse(tab?.url ?? "")?.origin === origin;
  return !!origin && !!tab && isInOwnPage && (await viewOf(origin))?.standing === "enabled";
}

export const targetOf = ({ tab, documentId }: Sender): chrome.scripting.InjectionTarget => ({
  tabId: tab?.id as number,
  documentIds: [documentId as string],
});
