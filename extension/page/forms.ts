// Reserves a name for as long as a `<form toolname>` of the page has it.

import { onWindow } from "../shared/document";
import { watchChanges } from "./changes";
import { isOurName, reserve } from "./names";

const TOOL_FORMS = "form[toolname][tooldescription]";
// A named element can shadow the document's methods, as a form's controls can the form's.
const { querySelector, querySelectorAll } = Document.prototype;

const reserved = new Map<Element, { name: string; release(): void }>();

function review(): void {
  if (!reserved.size && !querySelector.call(document, TOOL_FORMS)) return;
  const { getAttribute, removeAttribute, setAttribute } = Element.prototype;
  const forms = new Set(querySelectorAll.call(document, TOOL_FORMS));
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
  if (document.readyState === "loading") onWindow("readystatechange", watchForms);
  else if (!isWatching) {
    isWatching = true;
    watchChanges({ attributeFilter: ["toolname", "tooldescription"] }, review);
  }
}
