// Claims a name for as long as a `<form toolname>` has it. Chrome gives the form its name only if that
// is free by the end of the mutation callback that reports it.

import { claim, isOurs, wrap } from "./claims";

const WATCH = { childList: true, subtree: true, attributeFilter: ["toolname", "tooldescription"] };

const held = new Map<Element, { name: string; release(): void }>();
let watching = false;

/** A form's controls can shadow its properties, so they are read from the prototype. */
function toolName(form: Element): string | undefined {
  const attribute = (name: string) => Element.prototype.getAttribute.call(form, name);
  const name = attribute("toolname");
  const isTool = isOurs(name) && attribute("tooldescription") !== null;
  return isTool && Reflect.get(Node.prototype, "isConnected", form) ? name : undefined;
}

function review(forms: Iterable<Element>): void {
  for (const form of [...held.keys(), ...forms]) {
    const name = toolName(form);
    if (name === held.get(form)?.name) continue;
    held.get(form)?.release();
    held.delete(form);
    if (name) held.set(form, { name, release: claim(name) });
  }
}

/** Chrome tries a form that it has refused again only when its name changes. */
function offerAgain(form: Element): void {
  review([form]);
  const name = toolName(form);
  if (!name) return;
  for (const value of ["", name]) Element.prototype.setAttribute.call(form, "toolname", value);
}

export function watchForms(): void {
  if (watching) return;
  watching = true;
  const forms: HTMLCollection = Reflect.get(Document.prototype, "forms", document);
  /** Those in shadow trees, which may be filled before their host is connected. */
  const shadowed = new Set<WeakRef<Element>>();
  const known = new WeakSet<Element>();
  const reviewAll = () => {
    for (const reference of shadowed) if (!reference.deref()) shadowed.delete(reference);
    review([...forms, ...[...shadowed].flatMap((reference) => reference.deref() ?? [])]);
  };
  new MutationObserver(reviewAll).observe(document, WATCH);
  const formsIn = (root: Node) => {
    const found = root instanceof ShadowRoot ? [...root.querySelectorAll("form[toolname]")] : [];
    for (const form of found) {
      if (!known.has(form)) shadowed.add(new WeakRef(form));
      known.add(form);
    }
    return found;
  };
  const shadows = new MutationObserver((records) => {
    new Set(records.map(({ target }) => Node.prototype.getRootNode.call(target))).forEach(formsIn);
    reviewAll();
  });
  wrap(Element.prototype, "attachShadow", (original) => {
    const root = original() as ShadowRoot;
    shadows.observe(root, WATCH);
    return root;
  });
  /** Nothing reports a tree that was declared in HTML, or made before we came. */
  const adopt = (parent: ParentNode) => {
    for (const { shadowRoot: root } of parent.querySelectorAll("*")) {
      if (!(root instanceof ShadowRoot)) continue;
      shadows.observe(root, WATCH);
      for (const form of formsIn(root)) if (!held.has(form)) offerAgain(form);
      adopt(root);
    }
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => adopt(document));
  else adopt(document);
  reviewAll();
}
