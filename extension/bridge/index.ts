// The part of the content script that only the polyfill needs. The worker injects it before it answers `check`.

import { isAllowedFromAbove } from "./policy";
import { relay } from "./relay";

declare global {
  var bridge: { isAllowedFromAbove: typeof isAllowedFromAbove; relay: typeof relay };
}

globalThis.bridge = { isAllowedFromAbove, relay };
