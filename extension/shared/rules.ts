// The module's other exports, with their types. Each needs `load()` first.

import type { Failure, Permits, Plan, Setting, Site, SiteList } from "../generated/contract";
import * as glue from "../generated/faf";
import { invoke } from "./engine";

const json = (value: unknown) => JSON.stringify(value ?? null);

export const parseSite = (text: string): Site | Failure => invoke(() => glue.site(text));

export const readList = (stored: unknown): SiteList | Failure => invoke(() => glue.read_list(json(stored)));

export const planFor = (stored: unknown): Plan | Failure => invoke(() => glue.plan(json(stored)));

export const withSetting = (stored: unknown, origin: string, setting: Setting | null): SiteList | Failure =>
  invoke(() => glue.set_site(json(stored), origin, json(setting)));

export const permits = (origin: string, headers: [string, string][], allow: string[]): Permits =>
  invoke(() => glue.permits(origin, json(headers), json(allow)));
