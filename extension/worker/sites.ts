// The only writer of the user's list. Changes run one at a time, so that none is lost.

import { type Failure, FETCH_HOSTS, type Setting } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { parseSite, withSetting } from "../shared/rules";
import { reconcile } from "./reconcile";
import { forget, stored } from "./store";

/** How long an unanswered permission prompt may still change the list. */
const INTENT_MS = 120_000;

type Intents = Record<string, { setting: Setting; at: number }>;

let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const turn = queue.then(task);
  queue = turn.catch(console.error);
  return turn;
}

/** Session storage is empty after an install, an update, a restart, and being enabled again. */
export const reconcileOnce = (): Promise<void> =>
  inTurn(async () => {
    if ((await chrome.storage.session.get("reconciled")).reconciled) return;
    await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
    await reconcile();
  });

/** Resolves once every change so far has reached Chrome. */
export const settled = (): Promise<unknown> => queue;

async function intents(): Promise<Intents> {
  return (await chrome.storage.session.get<{ intents?: Intents }>("intents")).intents ?? {};
}

async function setIntent(origin: string, setting: Setting | null, at = 0): Promise<void> {
  const { [origin]: _, ...others } = await intents();
  await chrome.storage.session.set({ intents: setting ? { ...others, [origin]: { setting, at } } : others });
}

async function change(origin: string, setting: Setting | null, since: number): Promise<Failure | null> {
  const sites = withSetting(await stored(), origin, setting);
  if (isFailure(sites)) return sites;
  const site = parseSite(origin);
  const permission = { origins: isFailure(site) ? [] : [site.pattern] };
  // Chrome's prompt can close the popup, so the worker is the one to finish the job.
  if (setting && !(await chrome.permissions.contains(permission))) {
    await setIntent(origin, setting, since);
    return null;
  }
  // If the worker dies between here and the end of `reconcile`, the next one starts over.
  await chrome.storage.session.remove("reconciled");
  await chrome.storage.local.set({ sites });
  forget();
  await setIntent(origin, null);
  await reconcile(origin);
  if (!setting && !FETCH_HOSTS.includes(URL.parse(origin)?.hostname ?? ""))
    await chrome.permissions.remove(permission);
  return null;
}

export const setSite = (origin: string, setting: Setting | null): Promise<Failure | null> =>
  inTurn(() => change(origin, setting, Date.now()));

export const abandon = (origin: string): Promise<void> => inTurn(() => setIntent(origin, null));

export function onPermissionsChanged(): Promise<void> {
  forget();
  return inTurn(async () => {
    for (const [origin, { setting, at }] of Object.entries(await intents())) {
      await (Date.now() - at < INTENT_MS ? change(origin, setting, at) : setIntent(origin, null));
    }
    await reconcile();
  });
}
