import { createHash } from "node:crypto";

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The hash of a value as JSON with its keys sorted and no white space, as reports hash a rulebook. */
export function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value, withSortedKeys));
}
