// Drops the forges' answers once they are too old to reuse. The bridge can keep the worker running for days, and a
// private repository's files should not stay in it until the next call.

import { invoke, load, rust } from "../engine/module";

const INTERVAL_MS = 10_000;

/** A timer neither wakes the worker nor keeps it running. */
export function keepDroppingExpired(): void {
  setInterval(async () => {
    await load();
    invoke(rust.drop_expired, performance.now());
  }, INTERVAL_MS);
}
