// Claims a name for as long as a `<form toolname>` has it. Chrome gives the form its name only if that
// is free by the end of the mutation callback that reports it.

import { send } from "../shared/signals";
import { claim, isNative, isOurs } from "./claims";
import { findForms } from "./form-finder";

const held = new Map<Element, { name: string; release(): void }>();
let watching = false;

/** A form's controls can shadow its properties, so they are read from the prototype. */
const attribute = (form: Element, name: string) => Element.prototype.getAttribute.call(form, name);

function toolName(form: Element): string | undefined {
  const name = attribute(form, "toolname");
  const isTool = isOurs(name) && attribute(form, "tooldescription") !== null;
  return isTool && Reflect.get(Node.prototype, "isConnected", form) ? name : undefined;
}

function review(forms: Element[], late: Element[]): void {
  for (const form of [...held.keys(), ...forms]) {
    const name = toolName(form);
    if (name === held.get(form)?.name) continue;
    held.get(form)?.release();
    held.delete(form);
    if (!name) continue;
    held.set(form, { name, release: claim(name) });
    // Chrome tries a form that it has refused again only when its name changes.
    if (late.includes(form))
      for (const value of ["", name]) Element.prototype.setAttribute.call(form, "toolname", value);
  }
}

/** The polyfill registers a form through `registerTool`, like any other tool. It only needs to hear of one. */
function tellPolyfill(forms: Element[]): void {
  if (forms.some((form) => attribute(form, "toolname"))) send("form", null);
}

export function watchForms(): void {
  if (watching) return;
  watching = true;
  findForms(isNative() ? review : tellPolyfill);
}
