import type { Rulebook } from "@attest/rulebook";
import type { ReadOptions } from "../model/options.js";
import type { Register } from "../model/register.js";
import { readRegisters } from "../read/file.js";
import { type AssessOptions, assess } from "./assess.js";
import type { Outcome } from "./outcome.js";

/** A parsed rulebook is frozen, so its hash can be kept. */
const rulebookHashes = /* @__PURE__ */ new WeakMap<Rulebook, Promise<string>>();

async function sha256Of(bytes: Uint8Array): Promise<string> {
  // Web Crypto takes no view of shared memory.
  const own =
    bytes.buffer instanceof ArrayBuffer ? (bytes as Uint8Array<ArrayBuffer>) : Uint8Array.from(bytes);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", own));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${sortedJson(each)}`).join(",")}}`;
}

function hashOf(rulebook: Rulebook): Promise<string> {
  const hash = rulebookHashes.get(rulebook) ?? sha256Of(new TextEncoder().encode(sortedJson(rulebook)));
  rulebookHashes.set(rulebook, hash);
  return hash;
}

function outcomeOf(register: Register, options: AssessOptions): Outcome {
  const result = assess(register, options);
  if (result.ok) return { ...result, register, sha256: "", rulebookSha256: "" };
  const { source, engagementRef } = register;
  return { ok: false, source, engagementRef, diagnostics: result.diagnostics, sha256: null };
}

/** As `checkFile`, with the hashes left blank. The terminal shows none, and Web Crypto is slow to load. */
export const checkUnhashed: typeof checkFile = async (bytes, options = {}) => {
  const { registers, failures } = await readRegisters(bytes, options);
  return [
    ...registers.map((register) => outcomeOf(register, options)),
    ...failures.map((failure): Outcome => ({ ok: false, ...failure, sha256: null })),
  ];
};

/**
 * Reads a file of any format, and assesses each register in it.
 *
 * @remarks
 * The hashes come from Web Crypto, which a browser offers only to a page from HTTPS, localhost or a file.
 *
 * @param bytes - The file.
 * @param options - The file's name, how to read it, and the day and rulebook of the check.
 * @returns At least one outcome: those of the registers that were read, in the file's order, and then those
 * that could not be read. No bytes make it reject.
 *
 * @example
 * ```ts
 * const csv = "person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n";
 * const [outcome] = await checkFile(new TextEncoder().encode(csv), { asAt: "2026-06-30" });
 * outcome?.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 *
 * @public
 */
export async function checkFile(
  bytes: Uint8Array,
  options: ReadOptions & AssessOptions = {},
): Promise<Outcome[]> {
  const [sha256, outcomes] = await Promise.all([sha256Of(bytes), checkUnhashed(bytes, options)]);
  for (const outcome of outcomes) {
    outcome.sha256 = sha256;
    if (outcome.ok) outcome.rulebookSha256 = await hashOf(outcome.rulebook);
  }
  return outcomes;
}
