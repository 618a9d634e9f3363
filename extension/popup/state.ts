// Turns the facts about a tab into what the popup says: whether the tools are on, why not, and what to do next.

import { type Refusal, type SiteView, TOOL_NAMES } from "../generated/contract";
import { WEBMCP_FLAG } from "../views/agents";
import { plural, type Tone } from "../views/dom";
import type { Block } from "./page";
import type { Facts } from "./tab";

/** What an agent gets if it calls `read_agents_md` on this page. */
export type Reach =
  /** It gets our answer, whether it runs inside the page or outside it. */
  | "ours"
  /** It gets our answer only if it runs inside the page. No agent outside the page can call the tools. */
  | "ours-in-page"
  /** It gets the answer of the page's own tool, which has the same name as ours. */
  | "pages-own"
  | "nothing"
  | "unknown";

export interface State {
  tone: Tone;
  title: string;
  lines: string[];
  reach: Reach;
  needsReload?: boolean;
}

/** A state in which the page does not have our tools. */
const without = (tone: Tone, title: string, ...lines: string[]): State => ({
  tone,
  title,
  lines,
  reach: "nothing",
});

/** A state without our tools, in which the popup offers a button that reloads the page. */
const untilReload = (title: string, line: string): State => ({
  ...without("fair", title, line),
  needsReload: true,
});

const waiting = (title: string): State => ({
  tone: "edge",
  title,
  lines: ["Waiting for the page to answer."],
  reach: "unknown",
});

const REFUSED: Record<Refusal, State> = {
  policy: without(
    "poor",
    "Forbidden by this site",
    "Its permissions policy allows no tools, and we obey it.",
  ),
  "agent-cluster": without(
    "poor",
    "Not available on this site",
    "It sends `Origin-Agent-Cluster: ?0`, which turns WebMCP off.",
  ),
  "headers-unknown": untilReload(
    "Reload to finish",
    `The extension has to see this page load, to know that the site allows tools. If reloading does not help, turn on \`${WEBMCP_FLAG}\`.`,
  ),
  insecure: without("fair", "Insecure page", "WebMCP needs HTTPS or localhost. Open this site over HTTPS."),
  sandboxed: without(
    "poor",
    "Sandboxed page",
    "The site has cut this page off from its own origin, so it gets no tools.",
  ),
  failed: untilReload("The tools could not be registered", "Reload the page to try again."),
};

export function stateOf(facts: Facts): State {
  const { view, block, failedToLoad } = facts;
  if (failedToLoad) {
    return untilReload(
      "This page did not load",
      "The server may be down or out of reach. Start it or check the address, then reload.",
    );
  }
  if (!view) {
    return without(
      "edge",
      "Protected page",
      "Chrome keeps extensions out of this page. Open a website to use the tools.",
    );
  }
  if (view.standing === "withdrawn") return whenWithdrawn(view);
  if (view.standing === "blocked") return whenBlocked(block);
  if (isStillUnderBlock(facts)) {
    return untilReload(
      "Reload to unblock",
      "This page is from the time of the block, which lasts until a reload.",
    );
  }
  return view.standing === "enabled" ? whenEnabled(facts) : whenOff(view);
}

function isStillUnderBlock({ block, page, status }: Facts): boolean {
  if (block) return block.by !== "nothing";
  // The site's service worker may serve a copy that it cached while the user blocked the site. That copy still has
  // our blocking headers, which must not be reported as the site's own policy.
  return !!page?.hasBlockHeaders && !status?.live?.length;
}

function whenWithdrawn({ setting }: SiteView): State {
  const step = setting === "enabled" ? "Switch it on" : "Choose Block";
  return without(
    "fair",
    "Access withdrawn",
    `Chrome no longer lets the extension run on this site. ${step} to ask again.`,
  );
}

/** `block` is undefined until the page has answered, and null if our blocking script is not in the page. */
function whenBlocked(block: Block | null | undefined): State {
  if (block === undefined) return waiting("Checking the block");
  if (block === null || block.by === "nothing") {
    return untilReload(
      "Reload to block",
      "This page was loaded before the block reached it, so it may still have tools.",
    );
  }
  if (block.hasOwnWebMcp) {
    return without(
      "fair",
      "Only partly blocked",
      "This page brings its own copy of WebMCP, which no block can remove. Agents inside the page can call whatever tools it registers there.",
    );
  }
  if (block.by === "script") {
    return without(
      "fair",
      "Blocked by script only",
      "The blocking header did not take effect, as on a page from the site's own service worker. We remove WebMCP from the page instead, which a site can get around if it sets out to.",
    );
  }
  return without("poor", "Blocked", "Neither this page nor its frames can register tools with Chrome.");
}

function whenOff({ site }: SiteView): State {
  if (!site.secure) return REFUSED.insecure;
  return without("edge", "Off", "Switch on to give agents the instructions of this site's projects.");
}

function whenEnabled(facts: Facts): State {
  const { status } = facts;
  if (status === null) {
    return untilReload(
      "Not running in this tab",
      "Reload the page. If that does not help, it is one that Chrome keeps extensions out of, such as its store.",
    );
  }
  // With the polyfill, the refusal comes from a script that the page can replace, and could be any text.
  if (status?.refusal)
    return Object.hasOwn(REFUSED, status.refusal) ? REFUSED[status.refusal] : REFUSED.failed;
  if (!status?.live) return waiting("Starting");
  return whenLive(status.live, facts);
}

/** `live` has the names of our tools that are registered in the page. */
function whenLive(live: string[], { status, bridge, page, isIncognito }: Facts): State {
  if (live.length === 0) {
    const lines = ["This page has its own tools with all of our names."];
    return { tone: "fair", title: "Tools left to the page", lines, reach: "pages-own" };
  }
  // MCP clients are never told of an incognito tab.
  const isOpenToClients = bridge?.link.is === "connected" && !isIncognito;
  const state = whoCanCall(plural(live.length, "tool"), !!status?.native, isOpenToClients);
  if (isIncognito) state.lines.push("MCP clients cannot reach an incognito tab.");
  if (!live.includes("read_agents_md")) state.reach = "pages-own";

  const leftToPage = TOOL_NAMES.filter((name) => !live.includes(name)).map((name) => `\`${name}\``);
  if (leftToPage.length > 0)
    state.lines.push(`Left to the page, which has its own: ${leftToPage.join(", ")}.`);
  if (page?.refusedFrames) {
    state.lines.push(
      `${plural(page.refusedFrames, "frame")} refused, for being sandboxed or from another origin.`,
    );
  }
  return state;
}

function whoCanCall(tools: string, isNative: boolean, isOpenToClients: boolean): State {
  const on = (line: string): State => ({ tone: "good", title: "On", lines: [line], reach: "ours" });
  if (isNative) {
    const orClients = isOpenToClients ? " or your MCP clients" : "";
    return on(`Agents can call ${tools} on this page, through Chrome's WebMCP${orClients}.`);
  }
  if (isOpenToClients) return on(`Your MCP clients, and agents inside the page, can call its ${tools}.`);
  return {
    tone: "fair",
    title: "On, for in-page agents only",
    lines: [`Only agents inside the page can call its ${tools}.`],
    reach: "ours-in-page",
  };
}
