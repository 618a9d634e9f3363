// The part of the content script that only the polyfill needs. The worker injects it before it answers `admit`.

import { inheritPolicy } from "./policy";
import { relay } from "./relay";

const exported = { inheritPolicy, relay };

declare global {
  var bridge: typeof exported;
}

globalThis.bridge = exported;
