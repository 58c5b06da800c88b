import { IAR1 } from "@attest/rulebook";
import type * as v from "valibot";
import { RegisterDraft } from "../../assemble/draft.js";
import { FIELDS } from "../../assemble/person.js";
import { type Diagnostic, DiagnosticLog } from "../../model/diagnostics.js";
import type { ReadOptions } from "../../model/options.js";
import type { Place } from "../../model/place.js";
import { referenceKey } from "../../model/references.js";
import type { Failure, Register } from "../../model/register.js";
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
import type { provenanceShapes } from "./shapes.js";

export type Shapes = FactShapes & ReturnType<typeof provenanceShapes>;
type Provenance = v.InferOutput<Shapes["provenance"]>;

function readParticulars(register: JsonObject, place: Place, { draft, shapes }: Context): void {
  for (const key of ["engagementRef", "asAt", "rulebookId", "note"] as const) {
    const result = checked(shapes.particulars[key], asSeen(register[key]), key);
    if (result.ok) draft[key] = result.value?.trim() ? result.value : null;
    else if (key === "rulebookId") draft.fail({ ...result.diagnostic, code: "unknown_rulebook" }, place);
    else draft.report(result.diagnostic, place);
  }
}

/** Under a misspelt key, another rulebook would go unseen, and IAR-1 be used in its place. */
function checkRulebookKey(register: JsonObject, place: Place, draft: RegisterDraft): void {
  const slip = slipFor("rulebookId", register);
  if (!slip) return;
  const id = register[slip] ?? IAR1.id;
  if (typeof id === "string" && referenceKey(id) === referenceKey(IAR1.id)) return;
  draft.fail({ ...misspeltKey(slip, "rulebookId"), code: "unknown_rulebook" }, place);
}

/** Facts that stand beside `attesters` are not read, and could be anybody's. */
function checkLooseFacts(register: JsonObject, place: Place, draft: RegisterDraft): void {
  for (const field of FIELDS) {
    const facts = register[field];
    if (!Array.isArray(facts) || facts.length === 0) continue;
    const message = `"${field}" stands outside "attesters", and is not read. Move each fact under its person.`;
    draft.report(unreadable(message), place);
    draft.markUnreadableForAll(field, `"${field}" stands outside "attesters"`);
  }
}

/** Puts back what an earlier reading found, ahead of anything that is wrong with the JSON itself. */
function withProvenance(register: Register, provenance: Provenance, listed: number): Register {
  const {
    source = register.source,
    factLines,
    diagnostics = [],
    diagnosticsOmitted = 0,
    extraction,
  } = provenance;
  const log = new DiagnosticLog();
  for (const diagnostic of [...(diagnostics as Diagnostic[]), ...register.diagnostics]) log.add(diagnostic);
  // Lines go by position, so they hold only while everybody is still in their place.
  const linesHold = factLines?.length === listed && register.attesters.length === listed;
  return {
    ...register,
    source,
    factLines: linesHold ? factLines : register.factLines,
    diagnostics: log.diagnostics,
    diagnosticsOmitted: diagnosticsOmitted + register.diagnosticsOmitted + log.omitted,
    ...(extraction && { extraction }),
  };
}

export function readRegister(
  register: JsonObject,
  document: JsonDocument,
  shapes: Shapes,
  options: ReadOptions,
): Register | Failure {
  const draft = new RegisterDraft(options);
  const warned = new Set<string>();
  const warn: Context["warn"] = (warnings, at) => {
    for (const warning of warnings) {
      if (!warned.has(warning.message)) draft.report(warning, at);
      warned.add(warning.message);
    }
  };
  const context = { draft, document, shapes, warn };
  const { engagementRef = null, asAt = null, rulebookId = null } = register;
  const place = document.place(register, null, written({ engagementRef, asAt, rulebookId }));

  readParticulars(register, place, context);
  checkLooseFacts(register, place, draft);
  if (!options.rulebook) checkRulebookKey(register, place, draft);
  const keys = [
    "formatVersion",
    ...Object.keys(shapes.particulars),
    "attesters",
    "$schema",
    ...Object.keys(shapes.provenance.entries),
  ];
  warn(unusedKeys(register, keys), place);
  for (const key of document.repeatedKeys(register))
    draft.fail({ ...repeatedKey(key), code: "mixed_registers" }, place);
  const attesters = Array.isArray(register.attesters) ? register.attesters : [];
  for (const index of attesters.keys()) readAttester(attesters, index, context);

  const provenance = checked(shapes.provenance, register, "");
  if (!provenance.ok) draft.fail({ ...provenance.diagnostic, code: "cannot_read" }, place);
  const result = draft.finish();
  return provenance.ok && "attesters" in result
    ? withProvenance(result, provenance.value, attesters.length)
    : result;
}
