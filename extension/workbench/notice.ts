// The one line that says what happened, with the next step as a button.

import { byId, fill, h, prose } from "../views/dom";

type Action = HTMLElement | false;

function show(className: string, message: string, actions: Action[]): void {
  const notice = byId("notice");
  // The button that was pressed may be about to go.
  const hadFocus = notice.contains(document.activeElement);
  notice.className = `row ${className}`;
  fill(notice, !!message && h("span", { className: "grow" }, ...prose(message)), ...actions);
  if (hadFocus) (notice.querySelector("button") ?? byId("name")).focus();
}

export const say = (message: string, ...actions: Action[]): void => show("news", message, actions);

export const warn = (message: string, ...actions: Action[]): void => show("problem", message, actions);

/** Runs what the browser or the disk may refuse, and says why it did. Closing a picker is no error. */
export async function reporting(action: () => Promise<void>): Promise<void> {
  await action().catch((error: Error) => (error.name === "AbortError" ? say("") : warn(error.message)));
}
