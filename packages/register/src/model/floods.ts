// A file may have a million bad lines. Each has its effect on whoever it concerns, and here is how few are told.
import { groupBy, inFigures } from "@attest/rulebook/internal";
import { type Diagnostic, isError } from "./diagnostics.js";
import { located, type Place } from "./place.js";
import type { Fault, NoticeStatement, Statement, UnreadStatement } from "./statement.js";

const MAX_KEPT = 1000;
/** Far more errors than a register shows. */
const MAX_STATED = 20 * MAX_KEPT;
/** Each register repeats what concerns them all, so many registers share out this number. */
const MAX_REPEATED = 100 * MAX_KEPT;
/** So many rows of an export with one fault have one cause, which is told once. */
const LEAST_REPEATS = 3;

/** Keeps a register's first 1,000 diagnostics, and counts the rest. */
export class DiagnosticLog {
  readonly diagnostics: Diagnostic[] = [];
  omitted = 0;
  hasError = false;

  /** Whether a diagnostic of this severity would be kept, so that a costly message need not be made. */
  wouldKeep(severity: Diagnostic["severity"]): boolean {
    return this.diagnostics.length < MAX_KEPT || (severity === "error" && !this.hasError);
  }

  add(diagnostic: Diagnostic, place?: Place): void {
    const isKept = this.wouldKeep(diagnostic.severity);
    if (this.diagnostics.length === MAX_KEPT) this.omitted += 1;
    // The first error takes the place of the last warning, so that a flood of warnings cannot hide it.
    if (isKept)
      this.diagnostics[Math.min(this.diagnostics.length, MAX_KEPT - 1)] = place
        ? located(diagnostic, place)
        : diagnostic;
    this.hasError ||= isError(diagnostic);
  }
}

/** Whether so many errors have been stated that any more need only be counted. */
export function isFlood(errors: number): boolean {
  return errors >= MAX_STATED;
}

/** What each of so many registers is told about them all, errors first. */
export function sharedOut<Told extends NoticeStatement | UnreadStatement>(
  all: readonly Told[],
  registers: number,
): Told[] {
  const isWarning = (each: Told) => Number(each.type === "notice" && !isError(each.diagnostic));
  return [...all]
    .sort((a, b) => isWarning(a) - isWarning(b))
    .slice(0, Math.max(20, MAX_REPEATED / registers));
}

/** Equal for faults of one file that differ only in what they quote, or in whom they are about. */
function kindOf([{ code, message }, { file, sheet, column }]: readonly [Fault, Place]): string {
  return [file, sheet, code, code === "duplicate_person" || [column, message.replace(/".*"/, "")]].join("\n");
}

/** One fault for the rows of an export that have one cause, which says how many they are. */
export function merged(faults: ReadonlyMap<Fault, Place>, people: number): [Fault, Place][] {
  return [...groupBy([...faults], kindOf).values()].flatMap((alike) => {
    const [[{ code }, { file }]] = alike;
    const byMessage = [...groupBy(alike, ([{ message }]) => message).values()];
    // Where most people's cells fail in one way, whatever each says, it is the layout that is wrong.
    const isWholeColumn = alike.length * 2 > people && byMessage.length > 1 && code !== "unknown_person";
    return (isWholeColumn ? [alike] : byMessage).flatMap((same): [Fault, Place][] => {
      const rows = new Set(same.map(([, { line }]) => line)).size;
      if (rows < LEAST_REPEATS) return same;
      const [[fault, place]] = same;
      const fix =
        isWholeColumn || code === "invalid_date"
          ? " If the cells are right, correct how that column is read."
          : "";
      const message = fault.message.replace(
        / In the layout: |$/,
        (end) =>
          ` There are ${isFlood(faults.size) ? "at least " : ""}${inFigures(rows)} such rows in ${file}.${fix}${end}`,
      );
      return [[{ ...fault, message }, place]];
    });
  });
}

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((each, at) => each === b[at]);
}

/**
 * The statements of one register, or of one table. The later bad lines of a flood keep only their effects, and one
 * that has just the effect of the one before is only counted.
 */
export class StatementLog<Stated extends Statement = Statement> {
  readonly statements: (Stated | UnreadStatement)[] = [];
  /** How many errors were counted and not kept. */
  omitted = 0;
  private faults = 0;
  private lastEffect: { statement: UnreadStatement; scope: string | undefined } | undefined;

  get isFlooded(): boolean {
    return isFlood(this.faults);
  }

  /** Works out a fault if it would be kept, and otherwise counts it. */
  faultIfKept(fault: () => Fault): Fault | null {
    if (!this.isFlooded) return fault();
    this.omitted += 1;
    return null;
  }

  /** An effect is the same as another only in the same `scope`, such as an engagement. */
  push(statement: Stated | UnreadStatement, scope?: string): void {
    const unread = statement.type === "unread" ? (statement as UnreadStatement) : undefined;
    if (unread && this.isFlooded) this.pushEffect(unread, scope);
    else {
      if (unread?.fault) this.faults += 1;
      this.statements.push(statement);
    }
  }

  private pushEffect(statement: UnreadStatement, scope: string | undefined): void {
    const { fault, refs, fields } = statement;
    if (fault) this.omitted += 1;
    const last = this.lastEffect?.scope === scope && this.lastEffect?.statement;
    if (refs.length === 0 || (last && isSameList(last.refs, refs) && isSameList(last.fields, fields))) return;
    this.lastEffect = { statement, scope };
    this.statements.push({ ...statement, fault: null });
  }
}
