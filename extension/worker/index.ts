// Chrome's events, wired at the top level so that each can wake the worker.

import { setBadgeColor } from "./badge";
import { startBridge } from "./bridge";
import { keepDroppingExpired } from "./expiry";
import { rememberHeaders } from "./headers";
import { servePort } from "./ports";
import { catchUp } from "./sites";
import { welcomeAtInstall } from "./welcome";

const { permissions, runtime, storage } = chrome;

catchUp();
startBridge();
keepDroppingExpired();
storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
setBadgeColor();

const changes = [permissions.onAdded, permissions.onRemoved, storage.local.onChanged];
for (const event of [runtime.onInstalled, runtime.onStartup, ...changes]) event.addListener(catchUp);
runtime.onInstalled.addListener(welcomeAtInstall);
runtime.onConnect.addListener(servePort);
// Chrome reports only hosts that the user has granted, so no other site wakes the worker.
chrome.webRequest.onHeadersReceived.addListener(
  rememberHeaders,
  { urls: ["https://*/*", "http://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);
