import { IAR1 } from "@attest/rulebook";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { ReadOptions } from "../../model/options.js";
import type { Place } from "../../model/place.js";
import type { provenanceShapes } from "../../model/provenance-shapes.js";
import { referenceKey } from "../../model/references.js";
import { FIELDS, type StatedRegister, type Statement } from "../../model/statement.js";
import { type Context, type FactShapes, readAttester } from "./attester.js";
import {
  asSeen,
  checked,
  type JsonDocument,
  type JsonObject,
  misspeltKey,
  repeatedKey,
  slipFor,
  unreadable,
  unusedKeys,
  written,
} from "./document.js";

export type Shapes = FactShapes & ReturnType<typeof provenanceShapes>;

/** The keys by which a register speaks of itself, and the statement that each makes. */
const OWN_KEYS = [
  ["engagementRef", "engagement"],
  ["asAt", "asAt"],
  ["rulebookId", "rulebook"],
  ["note", "note"],
] as const;

function readOwnKeys(register: JsonObject, place: Place, { out, shapes, document }: Context): void {
  for (const [key, type] of OWN_KEYS) {
    const result = checked(shapes.ownKeys[key], asSeen(register[key]), key);
    if (result.ok) {
      const text = result.value;
      if (text?.trim())
        out.push(type === "asAt" ? { type, day: text, origin: place } : { type, text, origin: place });
      continue;
    }
    const { diagnostic } = result;
    const at = document.range(register, [key], place);
    if (type !== "rulebook") out.push({ type: "notice", diagnostic, place: at });
    else out.push({ type: "fatal", diagnostic: { ...diagnostic, code: "unknown_rulebook" }, place: at });
  }
}

/** Under a misspelt key, another rulebook would go unseen, and IAR-1 be used in its place. */
function checkRulebookKey(register: JsonObject, place: Place, out: Statement[]): void {
  const slip = slipFor("rulebookId", register);
  if (!slip) return;
  const id = register[slip] ?? IAR1.id;
  if (typeof id === "string" && referenceKey(id) === referenceKey(IAR1.id)) return;
  out.push({
    type: "fatal",
    diagnostic: { ...misspeltKey(slip, "rulebookId"), code: "unknown_rulebook" },
    place,
  });
}

/** Facts that stand beside `attesters` are not read, and could be anybody's. */
function checkLooseFacts(register: JsonObject, place: Place, out: Statement[]): void {
  for (const field of FIELDS) {
    const facts = register[field];
    if (!Array.isArray(facts) || facts.length === 0) continue;
    const message = `"${field}" stands outside "attesters", and is not read. Move each fact under its person.`;
    out.push({ type: "notice", diagnostic: unreadable(message), place });
    out.push({ type: "gap", field, detail: `"${field}" stands outside "attesters"` });
  }
}

export function readRegister(
  register: JsonObject,
  document: JsonDocument,
  shapes: Shapes,
  options: ReadOptions,
): StatedRegister {
  const out: Statement[] = [];
  const warned = new Set<string>();
  const warn: Context["warn"] = (value, known, at) => {
    for (const [key, diagnostic] of unusedKeys(value, known)) {
      if (warned.has(diagnostic.message)) continue;
      warned.add(diagnostic.message);
      out.push({ type: "notice", diagnostic, place: document.range(value, [key], at) });
    }
  };
  const context = { out, document, shapes, warn };
  const { engagementRef = null, asAt = null, rulebookId = null } = register;
  const place = document.place(register, null, written({ engagementRef, asAt, rulebookId }));

  readOwnKeys(register, place, context);
  checkLooseFacts(register, place, out);
  if (!options.rulebook) checkRulebookKey(register, place, out);
  const keys = [
    "formatVersion",
    ...Object.keys(shapes.ownKeys),
    "attesters",
    "$schema",
    ...Object.keys(shapes.provenance.entries),
  ];
  warn(register, keys, place);
  for (const key of document.repeatedKeys(register))
    out.push({ type: "fatal", diagnostic: { ...repeatedKey(key), code: "mixed_registers" }, place });
  const attesters = Array.isArray(register.attesters) ? register.attesters : [];
  for (const index of attesters.keys()) readAttester(attesters, index, context);

  const provenance = checked(shapes.provenance, register, "");
  if (!provenance.ok) {
    out.push({ type: "fatal", diagnostic: { ...provenance.diagnostic, code: "cannot_read" }, place });
    return { ok: true, statements: out };
  }
  const { headers, sources, resolutionSheet, downloads, diagnostics, ...earlier } = provenance.value;
  return {
    ok: true,
    statements: out,
    provenance: {
      ...earlier,
      diagnostics: diagnostics as Diagnostic[] | undefined,
      listed: attesters.length,
    },
    headers,
    sources,
    resolutionSheet,
    downloads,
  };
}
