// The build gives these to the polyfill library in place of the real globals, so that no page notices it.

import { watchChanges } from "./changes";

/** It would add a `navigator.modelContext`, which Chrome has not. Older apps take that for the old API, and throw. */
export const navigator = {};

/** With no `shadowRoot` here, it does not search and observe every shadow tree. */
const { getAttribute, hasAttribute } = window.Element.prototype;
export const Element = { prototype: { getAttribute, hasAttribute } };

/** It would visit every element after every change, in search of tool forms. */
export class MutationObserver {
  constructor(private readonly search: () => void) {}

  observe(_: Node, options: MutationObserverInit): void {
    let hadForms = false;
    const look = () => {
      const hasForms = !!Document.prototype.querySelector.call(document, "form[toolname]");
      if (hasForms || hadForms) this.search();
      hadForms = hasForms;
    };
    // The library calls this from within its search.
    queueMicrotask(() => watchChanges(options, look));
  }
}
