// A score as a ring, a grid of the 33 slots, and its notes.

import type { Score, SlotState, SlotView } from "../generated/contract";
import { h, prose } from "./dom";

const STATES: Record<SlotState, string> = { populated: "filled", empty: "empty", ignored: "ignored" };

export function summary({ score, tier, populated, active, base }: Score): HTMLElement {
  const ring = h(
    "div",
    { className: "ring", role: "img", ariaLabel: `Score ${score} out of 100` },
    `${score}`,
  );
  ring.style.setProperty("--score", `${score}%`);
  ring.dataset.band = score >= 70 ? "good" : score >= 55 ? "fair" : "poor";
  return h(
    "div",
    { className: "summary" },
    ring,
    h(
      "div",
      {},
      h("strong", {}, `${populated} of ${active} slots filled`),
      h("p", { className: "muted" }, `${tier} tier · ${base.score} on the first 21 slots`),
    ),
  );
}

/** `labelled` shows each slot's name. Without it, a slot is a square with a tooltip. */
export function grid(slots: SlotView[], labelled: boolean): HTMLElement {
  const cells = slots.map(({ path, label, state }) =>
    h(
      "li",
      { className: `slot ${state}`, title: `${path}: ${STATES[state]}` },
      h("span", { className: labelled ? "" : "unseen" }, label),
      h("span", { className: "unseen" }, `: ${STATES[state]}`),
    ),
  );
  const legend = Object.entries(STATES).map(([state, word]) =>
    h("span", {}, h("i", { className: `slot ${state}` }), word),
  );
  return h(
    "div",
    {},
    h("ul", { className: labelled ? "slots labelled" : "slots", ariaLabel: "Slots" }, ...cells),
    h("p", { className: "legend muted", ariaHidden: "true" }, ...legend),
  );
}

export const notes = ({ notes }: Score): HTMLElement | false =>
  notes.length > 0 &&
  h("ul", { className: "notes", ariaLabel: "Notes" }, ...notes.map((note) => h("li", {}, ...prose(note))));
