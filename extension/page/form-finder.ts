// Follows a document's forms, those in shadow trees too, without searching the page on each change.

import { wrap } from "./claims";

const WATCH = { childList: true, subtree: true, attributeFilter: ["toolname", "tooldescription"] };

/** Reports every form after each change. The `late` ones were already there, where we could not see them. */
export function findForms(report: (forms: Element[], late: Element[]) => void): void {
  const forms: HTMLCollection = Reflect.get(Document.prototype, "forms", document);
  /** Those in shadow trees, which may be filled before their host is connected. */
  const shadowed = new Set<WeakRef<Element>>();
  const known = new WeakSet<Element>();

  const reportAll = (late: Element[] = []) => {
    for (const reference of shadowed) if (!reference.deref()) shadowed.delete(reference);
    report([...forms, ...[...shadowed].flatMap((reference) => reference.deref() ?? [])], late);
  };
  const newFormsIn = (root: Node) => {
    const found = root instanceof ShadowRoot ? [...root.querySelectorAll("form[toolname]")] : [];
    return found.filter((form) => !known.has(form) && known.add(form) && shadowed.add(new WeakRef(form)));
  };
  const shadows = new MutationObserver((records) => {
    new Set(records.map(({ target }) => Node.prototype.getRootNode.call(target))).forEach(newFormsIn);
    reportAll();
  });
  /** Nothing reports a tree that was declared in HTML, or made before we came, so those take one search. */
  const adopt = (parent: Node, late: Element[] = []) => {
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const root = (walker.currentNode as Element).shadowRoot;
      // On a form, this may be a control of that name.
      if (!root?.host) continue;
      shadows.observe(root, WATCH);
      late.push(...newFormsIn(root));
      adopt(root, late);
    }
    return late;
  };

  new MutationObserver(() => reportAll()).observe(document, WATCH);
  wrap(Element.prototype, "attachShadow", (original) => {
    const root = original() as ShadowRoot;
    shadows.observe(root, WATCH);
    return root;
  });
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => reportAll(adopt(document)));
  }
  reportAll(adopt(document));
}
