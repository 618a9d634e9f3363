import { INPUT_BYTES, TEXT_BYTES } from "../generated/contract";

/** A call's input as the module takes it: JSON, with a `yaml` text apart, since escaping that costs time. */
export type Packed = [rest: string, yaml?: string];

/** One character over a limit is enough for Rust to refuse it, and spares copying the rest. */
export function pack(input: unknown): Packed {
  const yaml = (input as { yaml?: unknown } | undefined)?.yaml;
  const json = (value: unknown) => JSON.stringify(value ?? null).slice(0, INPUT_BYTES + 1);
  if (typeof yaml !== "string") return [json(input)];
  return [json({ ...(input as object), yaml: undefined }), yaml.slice(0, TEXT_BYTES + 1)];
}
