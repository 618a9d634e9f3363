// Reserves a name for as long as a `<form toolname>` of the page has it.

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

export const watchForms = () => watchChanges({ attributeFilter: ["toolname", "tooldescription"] }, review);
