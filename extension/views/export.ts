// Hands a text to the user.

import { h } from "./dom";

/** `status` is a live region, which says whether it worked. */
export function copy(name: string, text: string, status: HTMLElement): void {
  navigator.clipboard.writeText(text).then(
    () => status.replaceChildren(`Copied ${name}.`),
    () => status.replaceChildren("Chrome refused the clipboard. Download it instead."),
  );
}

export function download(name: string, text: string): void {
  // With a text type, Chrome would add `.txt` to a name whose extension it does not know.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
