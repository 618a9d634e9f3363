import type { Setting, Site } from "../generated/contract";
import { ask } from "../shared/channel";
import { load } from "../shared/engine";
import { isFailure } from "../shared/failure";
import { parseSite } from "../shared/rules";
import { button, byId, fill, h, plural } from "../views/dom";

const address = byId<HTMLInputElement>("address");
let settings: Record<string, Setting | undefined> = {};
let renders = 0;

/** A block starts and ends with a page load, so the site's open tabs are offered one. */
async function change(site: Site, setting: Setting | null): Promise<boolean> {
  const touchesBlock = setting === "blocked" || settings[site.origin] === "blocked";
  const openTabs = () => (touchesBlock ? chrome.tabs.query({ url: site.pattern }) : []);
  // Tabs can be found only while we hold the site's permission: before a removal, and after a grant.
  const before = openTabs();
  fill(byId("problem"));
  const problem = (await ask("set", { ...site, setting }))?.message;
  const tabs = await (setting ? openTabs() : before);
  const reload = () => {
    for (const { id } of tabs) chrome.tabs.reload(id as number).catch(() => {});
    fill(byId("done"), `Reloaded ${plural(tabs.length, "tab")}.`);
  };
  // Success clears nothing: a problem shown by now belongs to something that the user did later.
  if (problem) fill(byId("problem"), problem);
  const done = h(
    "span",
    {},
    `${site.origin} is ${setting ?? "off"}${tabs.length ? ", once its tabs are reloaded" : ""}.`,
  );
  fill(
    byId("done"),
    !problem && done,
    !problem && tabs.length > 0 && button(`Reload ${plural(tabs.length, "tab")}`, reload),
  );
  return !problem;
}

async function row(origin: string, setting: Setting): Promise<HTMLElement> {
  const parsed = parseSite(origin);
  const site = isFailure(parsed) ? undefined : parsed;
  const granted = site && (await chrome.permissions.contains({ origins: [site.pattern] }));
  const [className, status] = !granted
    ? ["idle", `Not ${setting}: Chrome has withdrawn access`]
    : setting === "enabled" && !site.secure
      ? ["idle", "Enabled, but WebMCP needs HTTPS or localhost"]
      : [setting, setting === "enabled" ? "Enabled" : "Blocked"];
  const action = (label: string, to: Setting | null) => {
    const element = button(label, () => (site ? change(site, to) : ask("set", { origin, setting: null })));
    return Object.assign(element, { ariaLabel: `${label} ${origin}` });
  };
  return h(
    "li",
    { className: "row" },
    h("div", { className: "grow" }, h("strong", {}, origin), h("p", { className }, status)),
    site && !(granted && setting === "enabled") && action("Enable", "enabled"),
    site && !(granted && setting === "blocked") && action("Block", "blocked"),
    action("Remove", null),
  );
}

async function render(): Promise<void> {
  const mine = ++renders;
  const [list] = await Promise.all([ask("list", {}), load()]);
  if (isFailure(list)) return void fill(byId("problem"), list.message);
  const rows = await Promise.all(Object.entries(list.sites).map(([origin, setting]) => row(origin, setting)));
  if (mine !== renders) return;
  settings = list.sites;
  const focused = [...byId("sites").children].findIndex((item) => item.contains(document.activeElement));
  fill(byId("sites"), ...rows);
  byId("none").hidden = rows.length > 0;
  if (focused >= 0) ((rows[focused] ?? rows.at(-1))?.querySelector("button") ?? address).focus();
}

byId<HTMLFormElement>("add").onsubmit = async (event) => {
  event.preventDefault();
  const typed = address.value;
  await load();
  const site = parseSite(typed);
  address.ariaInvalid = `${isFailure(site)}`;
  if (isFailure(site)) {
    fill(byId("problem"), site.message);
    fill(byId("done"));
    return;
  }
  const setting = (event.submitter as HTMLButtonElement | null)?.value === "blocked" ? "blocked" : "enabled";
  if ((await change(site, setting)) && address.value === typed) address.value = "";
};

for (const event of [
  chrome.storage.local.onChanged,
  chrome.permissions.onAdded,
  chrome.permissions.onRemoved,
]) {
  event.addListener(() => void render());
}
render();
