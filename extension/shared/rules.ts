// The module's exports about sites, with their types. Each needs `load()` first.

import type * as Rust from "../generated/contract";
import * as glue from "../generated/faf";
import { invoke } from "./engine";

type ListOrFailure = Rust.SiteList | Rust.Failure;

const json = (value: unknown) => JSON.stringify(value ?? null);

export const parseSite = (text: string): Rust.Site | Rust.Failure => invoke(() => glue.site(text));

export const readList = (stored: unknown): ListOrFailure => invoke(() => glue.read_list(json(stored)));

export const withSetting = (stored: unknown, origin: string, setting: Rust.Setting | null): ListOrFailure =>
  invoke(() => glue.set_site(json(stored), origin, json(setting)));

export const standingOf = (setting: Rust.Setting | null, isGranted: boolean): Rust.Standing =>
  invoke(() => glue.standing(json(setting), isGranted));

export const judge = (origin: string, facts: Rust.DocumentFacts, seen?: Rust.ResponseHead): Rust.Verdict =>
  invoke(() => glue.judge(origin, json(facts), json(seen)));

export const judgeProbe = (origin: string, facts: Rust.DocumentFacts, got: Rust.ResponseHead): Rust.Verdict =>
  invoke(() => glue.judge_probe(origin, json(facts), json(got)));
