import {
  type Decision,
  decide,
  findRole,
  IAR1,
  type IsoDate,
  isOnWorklist,
  needsOwnerReview,
  type Restricted,
  type Rulebook,
} from "@attest/rulebook";
import { counted, groupBy, nearestWord, refuseNearMisses } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.js";
import { DiagnosticLog } from "../model/floods.js";
import { readUnder } from "../model/read-under.js";
import { referenceKey } from "../model/references.js";
import type { Register, RegisterFacts } from "../model/register.js";
import { doubter, placeOf } from "./doubts.js";
import { hasReturns, type RoundPassedOver, roundPassedOver } from "./passed-over.js";

/** The day and the policy to assess a register by. */
export interface AssessOptions {
  /** The firm's policy. Without it IAR-1 is used, and a register that names another rulebook fails. */
  rulebook?: Rulebook;
  /** All the rulebooks that the register is checked under, if `rulebook` is one of several. Any may list an event. */
  rulebooks?: readonly Rulebook[];
  /** The day of the check. By default, the register's own date. */
  asAt?: IsoDate;
  /** The clients and securities that nobody may have an interest in, from `parseRestricted`. */
  restricted?: Restricted;
}

/** Where everybody on a register stands. */
export interface Assessment {
  /** The register was checked. That does not mean that it is clean. */
  ok: true;
  /** The day of the check. */
  asAt: IsoDate;
  /** The rulebook that was applied. */
  rulebook: Rulebook;
  /** A decision for each person, in roster order. */
  decisions: Decision[];
  /** The decisions of those who need chasing, in roster order. */
  worklist: Decision[];
  /** True if any decision needs the owner, or any diagnostic is an error. */
  needsOwnerReview: boolean;
  /**
   * False if nobody has a return that the rulebook counts, as when the file of returns was left out. Where one firm's
   * exports make several registers, `checkFiles` answers for them all.
   */
  hasReturns: boolean;
  /** A period that people have filed for, and that ended before the rulebook begins to track them. */
  roundPassedOver: RoundPassedOver | null;
  /** The register's diagnostics, and those of the check: the first 1,000. */
  diagnostics: Diagnostic[];
  /** How many more diagnostics there were than are listed. */
  diagnosticsOmitted: number;
}

/** A register that could not be checked. It is never to be taken as clean. */
export interface AssessmentFailure {
  /** The register was not checked. */
  ok: false;
  /** Why the register was not checked, followed by its own diagnostics. */
  diagnostics: Diagnostic[];
}

type Assessable = RegisterFacts & Partial<Register>;

function failure(register: Assessable, code: DiagnosticCode, message: string): AssessmentFailure {
  return { ok: false, diagnostics: [{ code, severity: "error", message }, ...(register.diagnostics ?? [])] };
}

function isNamed(rulebook: Rulebook, { rulebookId }: Assessable): boolean {
  return !rulebookId || referenceKey(rulebookId) === referenceKey(rulebook.id);
}

/** More unknown roles than this have one cause, such as the wrong column, and share one warning. */
const MAX_UNKNOWN_ROLES = 20;
const MAX_ROLES_NAMED = 40;

/** One warning for each present role that the rulebook lacks, where it is first given. */
function warnOfUnknownRoles(register: Assessable, rulebook: Rulebook, log: DiagnosticLog): void {
  const holders = register.attesters.map(({ role }, person) => ({
    role: typeof role === "string" ? role : "",
    person,
  }));
  const unknown = [...groupBy(holders, ({ role }) => role)].flatMap(([role, all]) =>
    /\S/.test(role) && !findRole(role, rulebook) ? all : [],
  );
  const roles = [...groupBy(unknown, ({ role }) => referenceKey(role)).values()];
  const others = roles.length > MAX_UNKNOWN_ROLES ? roles.splice(1).map(([{ role }]) => role) : [];
  const named = others.slice(0, MAX_ROLES_NAMED).map((role) => `"${shortened(role)}"`);
  const more =
    others.length > 0
      ? ` Nor are ${counted(others.length, "other role")}, such as ${named.join(", ")}. If these are no roles, the wrong column was read.`
      : "";
  for (const all of roles) {
    const [{ role, person }] = all;
    const nearest = log.wouldKeep("warning") && nearestWord(shortened(role), Object.keys(rulebook.roles));
    const fix = `Correct it${nearest ? `, perhaps to "${nearest}"` : ""}, or add it to the rulebook as a role or an alias.`;
    const message = `The role "${shortened(role)}", which ${counted(all.length, "person has", "people have")}, is not in rulebook "${rulebook.id}". ${fix}${more}`;
    const listings = register.factLines?.[person]?.filter(({ field }) => field === "roster") ?? [];
    const line = listings.find(({ text }) => text.includes(role)) ?? listings[0];
    log.add({ code: "unknown_role", severity: "warning", message }, line && placeOf(role, line, register));
  }
}

/** An option that is misspelt, or was given only to the reader, would leave the default to answer in silence. */
function refuseSlips({ attesters }: Assessable, options: AssessOptions): void {
  refuseNearMisses(options, ["asAt", "rulebook", "rulebooks", "restricted"]);
  if (!options.rulebook && Object.keys(options.rulebooks ?? {}).length > 0)
    throw new TypeError('rulebooks: names none to apply: write "rulebook" too');
  const { rulebook, rulebooks = [rulebook], restricted } = readUnder.get(attesters) ?? {};
  const lost = (name: string) =>
    new TypeError(`${name}: was given only to the reader of this register: give it here too`);
  if (!options.rulebook && rulebooks.some((each) => each && each !== IAR1)) throw lost("rulebook");
  if (!options.restricted && restricted) throw lost("restricted");
}

/**
 * Decides where everybody on a register stands, and whether its owner must look at it.
 *
 * @remarks
 * Use this in place of calling `decide` on each attester: it also counts the lines that could not be read,
 * and catches a return that is dated after the register.
 *
 * @param register - A register from any reader, or just its facts. It is not changed.
 * @param options - The day and the rulebook.
 * @throws TypeError if `options.asAt` is not a date, the rulebook was not parsed, an option's name is misspelt, or
 * a rulebook was given to the register's reader and is not given here.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const attesters = [{ ...lead, returns: [], holdings: [], rosterEvents: [] }];
 * const result = assess({ engagementRef: "ENG-1", asAt: "2026-06-30", rulebookId: null, note: null, attesters });
 * result.ok && result.worklist[0]?.status; // => "missing"
 * ```
 */
export function assess(
  register: RegisterFacts & Partial<Register>,
  options: AssessOptions = {},
): Assessment | AssessmentFailure {
  refuseSlips(register, options);
  const { rulebook = IAR1, asAt = register.asAt, restricted } = options;
  const { rulebookId, attesters } = register;
  if (!options.rulebook && !isNamed(rulebook, register)) {
    const message = `The register is kept under "${rulebookId}", not IAR-1. Give that rulebook's file.`;
    return failure(register, "unknown_rulebook", message);
  }
  if (!asAt) {
    const message = register.diagnostics?.some(({ code }) => code === "invalid_date")
      ? "The register has no as-at date that can be read. Correct its date or add one, or give the day of the check."
      : "The register does not say what day it speaks of. Add its as-at date, or give the day of the check.";
    return failure(register, "no_as_at", message);
  }
  if (attesters.length === 0) {
    return failure(register, "no_roster", "Nobody is on the roster. List each person with their role.");
  }

  const log = new DiagnosticLog();
  for (const diagnostic of register.diagnostics ?? []) log.add(diagnostic);
  if (!isNamed(rulebook, register)) {
    const message = `The register names rulebook "${rulebookId}", and was checked under "${rulebook.id}". If that is not meant, give the other rulebook.`;
    log.add({ code: "rulebook_mismatch", severity: "warning", message });
  }

  warnOfUnknownRoles(register, rulebook, log);

  const settings = { asAt, rulebook, restricted };
  const rulebooks = [rulebook, ...(options.rulebooks ?? [])];
  const withDoubts = doubter({ register, options: settings, rulebooks }, log);
  const decisions = attesters.map((attester, index) => decide(withDoubts(attester, index), settings));

  return {
    ok: true,
    asAt,
    rulebook,
    decisions,
    worklist: decisions.filter(({ status }) => isOnWorklist(status)),
    needsOwnerReview: log.hasError || needsOwnerReview(decisions),
    hasReturns: hasReturns(attesters, { asAt, rulebook }),
    roundPassedOver: roundPassedOver(attesters, { asAt, rulebook }),
    diagnostics: log.diagnostics,
    diagnosticsOmitted: log.omitted + (register.diagnosticsOmitted ?? 0),
  };
}
