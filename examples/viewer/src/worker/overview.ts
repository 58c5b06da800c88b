// What the page says of a whole check: the banner, and the list of what was read.
import type { Outcome } from "@attest/register/files";
import { cautionsOf, downloadNotesOf, headlineOf, sourcesOf, totalsOf } from "@attest/register/report";
import type { Run } from "./check.js";
import { pageOf } from "./page.js";

export type Overview = ReturnType<typeof overviewOf>;
export type RegisterRow = ReturnType<typeof registerRowOf>;

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

/** A message ends with what to write in a layout's file, where the page has a control. */
function plainly(message: string): string {
  return message.split(" In the layout: ")[0] ?? "";
}

export function daysOf(outcomes: readonly Outcome[]): string[] {
  return distinct(outcomes.flatMap((outcome) => (outcome.ok ? outcome.asAt : []))).sort();
}

export function overviewOf({ outcomes, reportOptions, refusals, options }: Run) {
  const { registers, failures, people, notices } = totalsOf(outcomes);
  const checked = outcomes.filter((outcome) => outcome.ok);
  const diagnostics = outcomes.flatMap((outcome) => outcome.diagnostics);
  // The page says in one sentence that roles are unknown, and offers to sort them.
  const warnings = diagnostics.filter(
    ({ code, severity }) => severity === "warning" && code !== "unknown_role",
  );
  return {
    refusals,
    registers,
    failures,
    people,
    headline: headlineOf(outcomes, reportOptions).sentence,
    days: daysOf(outcomes),
    engagements: distinct(checked.map(({ register }) => register.engagementRef)),
    rulebookIds: distinct(checked.map(({ rulebook }) => rulebook.id)),
    restricted: options.restricted?.length,
    faults: cautionsOf(outcomes)
      .filter((caution) => !notices.has(caution))
      .map(plainly),
    warnings: distinct(warnings.map(({ message }) => plainly(message))),
    passedOver: cautionsOf([], reportOptions),
    notices: [...notices],
    codes: distinct(diagnostics.map(({ code }) => code)),
    unexplained: diagnostics.flatMap(
      ({ unexplained }) => unexplained?.columns.map(({ header }) => header) ?? [],
    ),
    sources: sourcesOf(outcomes),
    downloads: downloadNotesOf(outcomes).map(({ sentence }) => sentence),
  };
}

function hasErrors({ diagnostics }: Outcome): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

function registerRowOf(outcome: Outcome) {
  const { source, engagementRef } = outcome.ok ? outcome.register : outcome;
  const { sha256 } = outcome;
  const diagnostics = outcome.diagnostics.map((each) => ({ ...each, message: plainly(each.message) }));
  const checked = !outcome.ok
    ? null
    : {
        asAt: outcome.asAt,
        rulebookId: outcome.rulebook.id,
        isJoined: outcome.register.sources !== undefined,
        people: outcome.decisions.length,
        needsOwnerReview: outcome.needsOwnerReview,
        diagnosticsOmitted: outcome.diagnosticsOmitted,
        note: outcome.register.note,
        dismissed: outcome.register.extraction?.dismissed ?? [],
      };
  return { source, engagementRef, sha256, diagnostics, hasErrors: hasErrors(outcome), checked };
}

function trouble(outcome: Outcome): number {
  return outcome.ok ? Number(hasErrors(outcome)) + Number(outcome.diagnostics.length > 0) : 3;
}

/** What was not checked comes first, and then what was not read in full. */
export function listRegisters({ outcomes }: Run, page: number) {
  const sorted = outcomes.toSorted((a, b) => trouble(b) - trouble(a));
  return pageOf(sorted, page, registerRowOf);
}
