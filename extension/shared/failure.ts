import type { Failure } from "../generated/contract";

export const isFailure = (value: unknown): value is Failure => "error" in Object(value);

// These cannot come from Rust: they are for when the module is out of reach.
export const unavailable = (message: string): Failure => ({ error: "unavailable", message });
export const SWITCHED_OFF = unavailable("This site was switched off. Ask the user to enable it.");
export const UPDATED = unavailable("The extension was updated. List the tools again.");
export const CANCELLED = unavailable("The call was cancelled.");
export const CRASHED = unavailable("The extension failed and has been reset. Call again.");
