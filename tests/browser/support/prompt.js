// Chrome's own permission prompt, pressed through the DevTools that Chromium has for its native interface.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { connect } from "./socket";

const below = (node, name) =>
  node.attributes?.includes(name) ? [node] : (node.children ?? []).flatMap((child) => below(child, name));

async function findButton(ui, label) {
  const { root } = await ui.send("DOM.getDocument");
  for (const dialog of below(root, "ExtensionInstallDialogView")) {
    for (const { nodeId } of below(dialog, "MdTextButton")) {
      const properties = JSON.stringify(await ui.send("CSS.getMatchedStylesForNode", { nodeId }));
      const has = (name, value) => properties.includes(`"name":"${name}","value":"${value}"`);
      if (has("Text", label) && has("Enabled", true)) return nodeId;
    }
  }
}

/** Waits for the prompt to offer "Allow" or "Deny", and returns the way to press it. */
export async function promptButton(profile, label) {
  const address = `ws://127.0.0.1:${readFileSync(`${profile}/UIDevToolsActivePort`, "utf8").trim()}/0`;
  let ui;
  let nodeId;
  await expect
    .poll(async () => {
      // A connection sees the interface as it was when it opened.
      await ui?.close();
      ui = await connect(address);
      nodeId = await findButton(ui, label);
      return nodeId;
    })
    .toBeDefined();
  return async () => {
    for (const type of ["mousePressed", "mouseReleased"]) {
      const event = { type, x: 5, y: 5, button: "left", wheelDirection: "none" };
      await ui.send("DOM.dispatchMouseEvent", { nodeId, event });
    }
    await ui.close();
  };
}
