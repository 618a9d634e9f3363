// Chrome refuses a page's tool whose name is taken. So the page's name is first reserved: the registrar
// withdraws our tool at once, and leaves the name free until the reservation is released.

import { TOOL_NAMES } from "../generated/contract";
import { isNative } from "../shared/context";
import { onWindow } from "../shared/document";
import { tell } from "../shared/worlds";

export const isOurName = (name: unknown): name is string => TOOL_NAMES.includes(name as string);

/** Natively the frames of a page share one list of tools, and ours are in the top frame. */
const registrar = () => (isNative() ? top?.performance : undefined);

export const askForReview = () => tell("review", null, registrar());

let releases: Set<() => void> | undefined;

export function reserve(name: string): { wasOurs: boolean; release(): void } {
  if (!releases) {
    releases = new Set();
    // Chrome fires no `toolchange` when a frame goes away with its tools.
    onWindow("pagehide", ({ persisted }: PageTransitionEvent) => {
      if (persisted) return;
      for (const release of releases ?? []) release();
      askForReview();
    });
  }
  const release = () => void (releases?.delete(release) && tell("release", name, registrar()));
  releases.add(release);
  return { wasOurs: tell("reserve", name, registrar()), release };
}
