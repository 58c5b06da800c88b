import { createHash } from "node:crypto";

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The hash of a value as JSON with its keys sorted and no white space, as reports hash a rulebook. */
export function hashOf(value: unknown): string {
  const keys = new Set<string>();
  JSON.stringify(value, (key, each) => keys.add(key) && each);
  // Given a list of keys, `stringify` writes them in its order, even those that look like numbers.
  return sha256(JSON.stringify(value, [...keys].sort()));
}
