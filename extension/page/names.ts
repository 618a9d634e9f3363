// Chrome refuses a page's tool whose name is taken. So the page's name is first reserved: the registrar
// withdraws our tool at once, and leaves the name free until the reservation is released.

import { isNative, onWindow } from "../shared/document";
import { tell } from "../shared/worlds";

/** Natively the frames of a page share one list of tools, and ours are in the top frame. */
const registrar = () => (isNative() ? top?.performance : undefined);

export const askForReview = () => tell("review", null, registrar());

const releases = new Set<() => void>();

/** Chrome fires no `toolchange` when a frame goes away with its tools. */
function releaseAll({ persisted }: PageTransitionEvent): void {
  if (persisted) return;
  for (const release of releases) release();
  askForReview();
}

export function reserve(name: string) {
  onWindow("pagehide", releaseAll);
  const release = () => void (releases.delete(release) && tell("release", name, registrar()));
  releases.add(release);
  return { wasOurs: tell("reserve", name, registrar()), release };
}
