// The promise "Nothing open goes unseen", as a check of two decisions about one person under `recurring`.
import type { Attester, FullDecision, HistoryEntry, IsoDate, Matter } from "@attest/rulebook";

/** Somebody on one day, and then on a later one, when more may have been recorded. */
export interface BeforeAndAfter {
  before: FullDecision;
  after: FullDecision;
  /** Their facts and their history on the later day. */
  attester: Attester;
  history(): readonly HistoryEntry[];
  /** The day that they are tracked from. */
  start: IsoDate;
}

function plain(text: string | null): string | undefined {
  return text?.normalize("NFKC").replace(/\W/g, "").toLowerCase();
}

function isSame(a: Matter, b: Matter): boolean {
  return a.code === b.code && a.endsOn === b.endsOn && plain(a.about) === plain(b.about);
}

function isOnWorklist({ status }: FullDecision): boolean {
  return status === "missing" || status === "contradicted" || status === "stale";
}

function isListed(decision: FullDecision): boolean {
  return isOnWorklist(decision) || decision.findings.some(({ review }) => review);
}

function putsOnList({ code }: Matter, decision: FullDecision): boolean {
  const findings = code === "no_return" ? ["left_while_overdue", "overdue_before_waiver"] : [code];
  return (
    (isOnWorklist(decision) && decision.reason === code) ||
    decision.findings.some((finding) => finding.review && findings.includes(finding.code))
  );
}

/** The exceptions to the promise, as the rules give them. */
function mayGo(
  { code, endsOn, about, since }: Matter,
  { before, after, attester, history, start }: BeforeAndAfter,
): boolean {
  const cycles = history().filter((entry) => entry.endsOn === endsOn);
  const isExcusedInTime = ({ dueOn }: HistoryEntry) => after.gate === 1 && dueOn >= before.asAt;
  switch (code) {
    case "no_return":
      return !cycles.some(({ outcome }) => outcome === "missing");
    case "wrong_period":
      return !cycles.some((cycle) => cycle.outcome === "wrong_period" && !isExcusedInTime(cycle));
    case "filed_before_period": {
      // In a waived period it stands in place of `wrong_period`, and a return that fits meets it in the same way.
      const end = endsOn as IsoDate;
      const isWaived = attester.rosterEvents.some(
        (event) => event.kind === "waived" && (event.on ?? end) <= end && end <= event.until,
      );
      const isFiledAgain = attester.returns.some(
        ({ filedOn }) => filedOn > before.asAt && filedOn <= after.asAt,
      );
      return cycles.every(isExcusedInTime) || (isWaived && isFiledAgain);
    }
    case "declaration_withdrawn":
    case "filed_after_leaving":
    case "excused_unchecked":
      return true;
    case "undeclared_holding": {
      const names = (text: unknown) => plain(String(text))?.includes(plain(about) as string);
      const isUndated = attester.holdings.some(
        ({ relationship, acquiredOn }) => !acquiredOn && names(relationship),
      );
      const isNowDeclared = attester.returns.some(
        ({ filedOn, declared }) => filedOn > before.asAt && filedOn <= after.asAt && names(declared),
      );
      if (isUndated && isNowDeclared) return true;
    }
  }
  // A return from before they were tracked is looked at only for as long as it counts for one that is owed.
  return since !== null && since < start;
}

/** The matters that were open, and have since gone from the decision or from the lists without being closed. */
export function lostMatters(given: BeforeAndAfter): Matter[] {
  const { before, after } = given;
  // What rests on facts that gate 2 would stop at is with the owner, and may change when they are mended.
  if (after.gate === 2 || after.problems.length > 0) return [];
  if (before.matters.some(({ code }) => code === "excused_unchecked")) return [];
  // Somebody who left before their own start may never have been covered, and is then not looked into once excused.
  if (before.cycles.some(({ kind, endsOn }) => kind === "leaving" && endsOn < given.start)) return [];
  return before.matters.filter((matter) => {
    if (matter.closedBy) return false;
    const now = after.matters.find((each) => isSame(each, matter));
    if (!now) return !mayGo(matter, given);
    const isNotOwedYet = after.status === "not_yet_due" && after.reason === matter.code;
    return !now.closedBy && !isNotOwedYet && putsOnList(matter, before) && !isListed(after);
  });
}
