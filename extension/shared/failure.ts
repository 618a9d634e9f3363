import type { Failure } from "../generated/contract";

export const isFailure = (value: unknown): value is Failure => "error" in Object(value);

export const unavailable = (message: string): Failure => ({ error: "unavailable", message });
