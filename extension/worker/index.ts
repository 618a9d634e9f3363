// Chrome's events, wired at the top level so that each can wake the worker.

import { load } from "../shared/engine";
import { rememberHeaders } from "./headers";
import { serve } from "./messages";
import { onPermissionsChanged, reconcileOnce } from "./sites";
import { forget } from "./store";

load();
reconcileOnce();
chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
chrome.action.setBadgeBackgroundColor({ color: "#0b6b4f" });

chrome.runtime.onInstalled.addListener(reconcileOnce);
chrome.runtime.onStartup.addListener(reconcileOnce);
chrome.storage.local.onChanged.addListener(forget);
chrome.permissions.onAdded.addListener(onPermissionsChanged);
chrome.permissions.onRemoved.addListener(onPermissionsChanged);
chrome.runtime.onConnect.addListener(serve);
// Chrome reports only hosts that the user has granted, so no other site wakes the worker.
chrome.webRequest.onHeadersReceived.addListener(
  rememberHeaders,
  { urls: ["https://*/*", "http://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);
