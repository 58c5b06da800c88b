import type { CycleDecision, Decision, Finding, FindingCode, Gate, Matter } from "../decision.js";
import { findingInWords, mattersInWords } from "../findings/words.js";
import { GATES } from "../gates/rows.js";
import type { RulebookData } from "../rulebook/rulebook.js";
import { closureInWords, knownOf } from "./known.js";
import { arithmeticInWords, cycleInWords, summaryOf } from "./reasons.js";
import { stepsOf } from "./steps.js";

/**
 * A decision that may have been stored by another release, or have had findings of the firm's own added to it.
 *
 * @typeParam Code - The codes that its findings can have.
 */
export interface ExplainableDecision<Code extends string = string>
  extends Omit<Decision, "reason" | "findings"> {
  /** The code of the rule that decided, which is one row of a gate. */
  reason: string;
  /** What else was seen. A finding that has a `sentence` is explained in those words. */
  findings: readonly { code: Code; review: boolean; sentence?: string | undefined }[];
}

/** What happened at one gate. */
export interface GateStep {
  /** Which gate. */
  gate: Gate;
  /** What it asks. */
  question: string;
  /** Whether the person passed it, stopped at it, or had stopped before it. */
  outcome: "passed" | "stopped" | "not_reached";
}

/** A finding, with what it means for this person. */
export interface ExplainedFinding<Code extends string = FindingCode> extends Omit<Finding, "code"> {
  /** What was found. */
  code: Code;
  /** The finding in plain words. */
  sentence: string;
}

/** A return that is owed, with where it stands. */
export interface ExplainedCycle extends CycleDecision {
  /** What it is owed for, when it is due and what became of it, in plain words. */
  sentence: string;
}

/** A matter, with all that lies behind it. */
export interface ExplainedMatter extends Matter {
  /** What lies behind it, in one or more sentences. */
  sentence: string;
  /** Who closed it, when and why, in plain words; `null` while it is open. */
  closure: string | null;
}

/**
 * A decision in plain English. The wording is for people, and may improve between releases: programs should
 * read the decision's codes. It quotes the register's text as written, so escape it for a page or terminal.
 */
export interface Explanation<Code extends string = FindingCode> {
  /** Why the person has their status. */
  summary: string;
  /** What somebody should do now. */
  nextStep: string;
  /** What would have to be filed or recorded; `null` unless they are on the worklist or not determinable. */
  remedy: string | null;
  /** All five gates, in order, with what happened at each for the cycle that decided. */
  gates: GateStep[];
  /** How the dates were worked out, a sentence for each step. Empty if there are no dates. */
  arithmetic: string[];
  /** The decision's findings. */
  findings: ExplainedFinding<Code>[];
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

/**
 * Puts a decision into words. It reads nothing but the decision, so a stored one can be explained later.
 *
 * @remarks
 * A code that this release does not know is named as it stands, and never throws. So an older service can read
 * a newer decision. A finding of the firm's own is shown with the `sentence` that it carries.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const decision = decide({ ...lead, returns: [], holdings: [], rosterEvents: [] }, { asAt: "2026-06-30" });
 * explain(decision).nextStep; // => "Ask them for a return that covers to 2026-05-02."
 * ```
 */
export function explain<Code extends string = FindingCode>(
  decision: ExplainableDecision<Code>,
): Explanation<Code> {
  const known = knownOf(decision as unknown as Decision);
  return {
    summary: summaryOf(known),
    ...stepsOf(known),
    gates: GATES.map(({ gate, question }) => ({ gate, question, outcome: outcomeAt(gate, decision.gate) })),
    arithmetic: decision.arithmetic ? arithmeticInWords(known) : [],
    findings: decision.findings.map(({ code, review, sentence }) => ({
      code,
      review,
      sentence: sentence ?? findingInWords(code, known),
    })),
    cycles: decision.cycles.map((cycle) => ({ sentence: cycleInWords(cycle, known), ...cycle })),
    matters: (decision.matters ?? []).map((matter, index) => ({
      sentence: mattersInWords(matter.code, known.matters.slice(index, index + 1), known),
      closure: matter.closedBy && closureInWords(matter.closedBy),
      ...matter,
    })),
    notice: illustrativeNotice({ id: decision.rulebookId, illustrative: decision.illustrative }),
  };
}

/**
 * The words that must go with any output made with an illustrative rulebook, or `null` for a firm's own.
 *
 * @example
 * ```ts
 * illustrativeNotice(IAR1); // => "Rulebook IAR-1 is illustrative. It is not a standard, advice or anybody's policy."
 * ```
 */
export function illustrativeNotice(rulebook: Pick<RulebookData, "id" | "illustrative">): string | null {
  if (!rulebook.illustrative) return null;
  return `Rulebook ${rulebook.id} is illustrative. It is not a standard, advice or anybody's policy.`;
}
