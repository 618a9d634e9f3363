// Reserves a name for as long as a `<form toolname>` of the page has it.

import { onWindow } from "../shared/document";
import { watchChanges } from "./changes";
import { isOurName, reserve } from "./names";

// A form's controls can shadow its methods, as a named element can the document's.
const { getAttribute, removeAttribute, setAttribute } = Element.prototype;
const { querySelectorAll } = Document.prototype;

const reserved = new Map<Element, { name: string; release(): void }>();

function review(): void {
  const forms = new Set(querySelectorAll.call(document, "form[toolname][tooldescription]"));
  for (const form of [...reserved.keys(), ...forms]) {
    const name = forms.has(form) ? getAttribute.call(form, "toolname") : undefined;
    if (name === reserved.get(form)?.name) continue;
    reserved.get(form)?.release();
    reserved.delete(form);
    if (!isOurName(name)) continue;
    const { wasOurs, release } = reserve(name);
    reserved.set(form, { name, release });
    if (!wasOurs) continue;
    // Chrome tries a form that it has refused again only when it is named again.
    removeAttribute.call(form, "toolname");
    setAttribute.call(form, "toolname", name);
  }
}

let isWatching = false;

/** Waits for the parser to finish, since it would report every element that it adds. */
export function watchForms(): void {
  const start = () => {
    if (isWatching || document.readyState === "loading") return;
    isWatching = true;
    watchChanges({ attributeFilter: ["toolname", "tooldescription"] }, review);
  };
  onWindow("readystatechange" as keyof WindowEventMap, start);
  start();
}
