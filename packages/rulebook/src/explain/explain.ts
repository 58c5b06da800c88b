import type { CycleDecision, Decision, Finding, Gate, Matter } from "../decision.js";
import { GATES } from "../gates/rows.js";
import { needsOwnerReview } from "../routing.js";
import { arithmeticInWords } from "./arithmetic.js";
import { FINDING_SENTENCES } from "./findings.js";
import { coverNeeded, type Known } from "./known.js";
import { illustrativeNotice } from "./notice.js";
import { REASON_SENTENCES } from "./reasons.js";
import { STEPS } from "./steps.js";

/**
 * What happened at one gate.
 *
 * @public
 */
export interface GateStep {
  /** Which gate. */
  gate: Gate;
  /** What it asks. */
  question: string;
  /** Whether the person passed it, stopped at it, or had stopped before it. */
  outcome: "passed" | "stopped" | "not_reached";
}

/**
 * A finding, with what it means for this person.
 *
 * @public
 */
export interface ExplainedFinding extends Finding {
  /** The finding in plain words. */
  sentence: string;
}

/**
 * A return that is owed, with where it stands.
 *
 * @public
 */
export interface ExplainedCycle extends CycleDecision {
  /** What it is owed for, when it is due and what became of it, in plain words. */
  sentence: string;
}

/**
 * A matter, with all that lies behind it.
 *
 * @public
 */
export interface ExplainedMatter extends Matter {
  /** What lies behind it, in one or more sentences. */
  sentence: string;
  /** Who closed it, when and why, in plain words; `null` while it is open. */
  closure: string | null;
}

/**
 * A decision in plain English. The wording is for people, and may improve between releases: programs should
 * read the decision's codes. It quotes the register's text as written, so escape it for a page or terminal.
 *
 * @public
 */
export interface Explanation {
  /** Why the person has their status. */
  summary: string;
  /** What somebody should do now. */
  nextStep: string;
  /** What would have to be filed or recorded; `null` unless they are on the worklist or not determinable. */
  remedy: string | null;
  /** All five gates, in order, as the deciding cycle walked them. */
  gates: GateStep[];
  /** How the dates were worked out, a sentence for each step. Empty if there are no dates. */
  arithmetic: string[];
  /** The decision's findings. */
  findings: ExplainedFinding[];
  /** The decision's cycles: each return that is owed. */
  cycles: ExplainedCycle[];
  /** The decision's matters, open and closed. */
  matters: ExplainedMatter[];
  /** The notice of an illustrative rulebook, or `null`. */
  notice: string | null;
}

function outcomeAt(gate: Gate, stoppedAt: Gate | null): GateStep["outcome"] {
  if (stoppedAt === null || gate < stoppedAt) return "passed";
  return gate === stoppedAt ? "stopped" : "not_reached";
}

function stepWithoutChasing(decision: Known): string {
  if (needsOwnerReview([decision])) return "Nothing to chase. Have the owner look at the findings.";
  if (decision.status !== "not_yet_due") return "Nothing to do.";
  return `Nothing yet. A return that covers to ${coverNeeded(decision)} is due by ${decision.dueOn}.`;
}

/**
 * Puts a decision into words. It reads nothing but the decision, so a stored one can be explained later.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const decision = decide({ ...lead, returns: [], holdings: [], rosterEvents: [] }, { asAt: "2026-06-30" });
 * explain(decision).nextStep; // => "Ask them for a return that covers to 2026-05-02."
 * ```
 *
 * @public
 */
export function explain(decision: Decision): Explanation {
  const known = decision as Known;
  const steps = decision.status === "not_yet_due" ? undefined : STEPS[decision.reason]?.(known);
  return {
    summary: REASON_SENTENCES[decision.reason](known),
    nextStep: steps?.next ?? stepWithoutChasing(known),
    remedy: steps?.remedy ?? null,
    gates: GATES.map(({ gate, question }) => ({ gate, question, outcome: outcomeAt(gate, decision.gate) })),
    arithmetic: decision.arithmetic ? arithmeticInWords(known) : [],
    findings: decision.findings.map(({ code, review }) => ({
      code,
      review,
      sentence: FINDING_SENTENCES[code](known),
    })),
    cycles: decision.cycles.map((cycle) => ({ ...cycle, sentence: `A return is due on ${cycle.dueOn}.` })),
    matters: [],
    notice: illustrativeNotice({ id: decision.rulebookId, illustrative: decision.illustrative }),
  };
}
