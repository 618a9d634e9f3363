// The build gives this to the polyfill in place of `MutationObserver`. The polyfill searches the whole page for
// `<form toolname>` after every change, which takes milliseconds on a large one. Until the page has such a form,
// that search is put off. It cannot be dropped, since it also lets go of shadow trees that have been removed.

import { on } from "../shared/signals";

const DELAY_MS = 10_000;

let hasForms = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let search: (() => void) | undefined;

function searchNow(): void {
  clearTimeout(timer);
  timer = undefined;
  search?.();
}

on("form", () => {
  if (hasForms) return;
  hasForms = true;
  searchNow();
});

export class MutationObserver extends window.MutationObserver {
  constructor(callback: () => void) {
    super(() => {
      if (hasForms) callback();
      else timer ??= setTimeout(searchNow, DELAY_MS);
    });
    search = callback;
  }
}
