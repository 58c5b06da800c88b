import type { Outcome } from "@attest/register/files";
import { pageOf } from "./page.js";
import { hasErrors } from "./people.js";

export type RegisterRow = ReturnType<typeof rowOf>;

function rowOf(outcome: Outcome) {
  const { source, engagementRef } = outcome.ok ? outcome.register : outcome;
  const { sha256, diagnostics } = outcome;
  const checked = !outcome.ok
    ? null
    : {
        asAt: outcome.asAt,
        people: outcome.decisions.length,
        needsOwnerReview: outcome.needsOwnerReview,
        diagnosticsOmitted: outcome.diagnosticsOmitted,
        note: outcome.register.note,
        dismissed: outcome.register.extraction?.dismissed ?? [],
      };
  return { source, engagementRef, sha256, diagnostics, hasErrors: hasErrors(outcome), checked };
}

function trouble(outcome: Outcome): number {
  return outcome.ok ? Number(hasErrors(outcome)) : 2;
}

/** What was not checked comes first, and then what was not read in full. */
export function listRegisters(outcomes: readonly Outcome[], page: number) {
  return pageOf(
    outcomes.toSorted((a, b) => trouble(b) - trouble(a)),
    page,
    rowOf,
  );
}
