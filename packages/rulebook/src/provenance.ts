// What ties a stored decision to the code and the policy that made it.
import { version } from "../package.json";
import type { Rulebook } from "./rulebook/rulebook.js";

/** The version of this package. Store it beside a decision, to know which code gave that decision. */
export const VERSION: string = version;

/** A value as JSON with its keys sorted and no white space, so that equal values have equal hashes. */
export function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((each) => sortedJson(each ?? null)).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${sortedJson(each)}`).join(",")}}`;
}

/** The SHA-256 of bytes, or of text as UTF-8, in hexadecimal. */
export async function sha256(content: Uint8Array | string): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  // Web Crypto takes no view of shared memory.
  const own =
    bytes.buffer instanceof ArrayBuffer ? (bytes as Uint8Array<ArrayBuffer>) : Uint8Array.from(bytes);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", own));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The hash that identifies a policy, which is the one that attest's reports give. Store it beside a decision,
 * to know which policy gave that decision.
 *
 * @remarks
 * It is the SHA-256 of the rulebook as JSON, with its keys sorted, no white space and no `$schema`. It comes
 * from Web Crypto, which a browser offers only to a page from HTTPS, localhost or a file.
 *
 * @param rulebook - A rulebook that has been parsed.
 * @returns The hash, as 64 hexadecimal digits.
 *
 * @example
 * ```ts
 * (await rulebookHash(IAR1)).length; // => 64
 * ```
 */
export function rulebookHash(rulebook: Rulebook): Promise<string> {
  return sha256(sortedJson({ ...rulebook, $schema: undefined }));
}
