// The interface for a reader of another kind of file. It is a cover over statements and `assemble`.
import type { Attester, Field, FiledReturn, Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import { assemble, assembleRegister } from "../assemble/assemble.js";
import type { Diagnostic } from "../model/diagnostics.js";
import { MAX_UNREADABLE_ROLES } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import type { Origin, Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { Failure, ParseResult, Register } from "../model/register.js";
import { dayStated, type Statement } from "../model/statement.js";
import { FileDates } from "../read/dates.js";

/**
 * What the roster says of somebody.
 *
 * @public
 */
export type RosterEntry = Pick<Attester, "ref" | "role" | "cycleOpenedOn">;

/**
 * A register that is being read. A reader gives it facts in any order, each with its source, and it applies
 * what holds for every format: one person to a reference, the effects of what was not read, and the cap on
 * diagnostics.
 *
 * @example
 * ```ts
 * const draft = new RegisterDraft({ name: "mail.txt" });
 * draft.addPerson({ ref: "P-1", role: "senior_manager", cycleOpenedOn: null }, { line: 1, text: "P-1 is our senior manager." });
 * draft.addHolding("P-2", { relationship: "a loan", disposedOn: null }, { line: 2, text: "P-2 has a loan." });
 * draft.finish().diagnostics[0]?.code; // => "unknown_person"
 * ```
 *
 * @deprecated Write the facts as a JSON register and give it to `parseJsonRegisters`, or describe the file in a
 * layout. This class keeps working.
 * @public
 */
export class RegisterDraft {
  /** The engagement. While it is `null`, the file's name serves. */
  engagementRef: string | null = null;
  /** The day that the register speaks of. */
  asAt: IsoDate | null = null;
  /** The rulebook that the register names. */
  rulebookId: string | null = null;
  /** The register's own notes. */
  note: string | null = null;

  private readonly statements: Statement[] = [];
  private readonly listed = new Set<string>();
  private readonly withUnreadableRole = new Set<string>();

  /** Starts an empty register, for the file and the rulebook of these options. */
  constructor(private readonly options: ReadOptions = {}) {}

  /** Whether the register has failed as `too_large`, for its unreadable roles. A reader may then stop. */
  get isOverrun(): boolean {
    return this.withUnreadableRole.size > MAX_UNREADABLE_ROLES;
  }

  /** Whether somebody has been put on the roster under this reference. */
  isOnRoster(ref: string): boolean {
    return this.listed.has(referenceKey(ref));
  }

  /** Puts somebody on the roster. A second entry for them is a `duplicate_person`. */
  addPerson(entry: RosterEntry, origin: Origin): void {
    this.list(entry, origin, false);
  }

  /** As `addPerson`, where it is usual to repeat a person: blanks are filled, and only a conflict is reported. */
  mergePerson(entry: RosterEntry, origin: Origin): void {
    this.list(entry, origin, true);
  }

  /** Adds a return. If its person is never put on the roster, it is an `unknown_person`. */
  addReturn(ref: string, filed: FiledReturn, origin: Origin): void {
    this.statements.push({ ...filed, type: "return", ref, origin });
  }

  /** Adds a holding, in the same way. */
  addHolding(ref: string, holding: Holding, origin: Origin): void {
    this.statements.push({ ...holding, type: "holding", ref, origin });
  }

  /** Adds a roster change, in the same way. */
  addRosterEvent(ref: string, event: RosterEvent, origin: Origin): void {
    this.statements.push({ ...event, type: "change", ref, origin });
  }

  /**
   * Makes a field of somebody's unreadable, or of those who look like them if they are not on the roster.
   * Report the error too. The `detail` ends a sentence, and is by default "line 24 was not understood".
   */
  markUnreadable(ref: string, field: Field, origin: Origin, detail?: string): void {
    if (field === "role") this.withUnreadableRole.add(referenceKey(ref));
    this.statements.push({ type: "unread", origin, fault: null, refs: [ref], fields: [field], detail });
  }

  /** Makes a field unreadable for everybody, as a missing section does. Report the error too. */
  markUnreadableForAll(field: Field, detail: string): void {
    this.statements.push({ type: "gap", field, detail });
  }

  /** Records a diagnostic, with the line, column and text of its place if it has one. */
  report(diagnostic: Diagnostic, place?: Place): void {
    this.statements.push({ type: "notice", diagnostic, place });
  }

  /** Records an error that makes the register a failure. The first of these is the one that is given. */
  fail(diagnostic: Diagnostic, place?: Place): void {
    this.statements.push({ type: "fatal", diagnostic, place });
  }

  /** The register; or a failure, if one was recorded or nobody is on the roster. Call it once, at the end. */
  finish(): Register | Failure {
    const { statements, engagementRef, asAt, rulebookId, note } = this;
    if (engagementRef !== null) statements.push({ type: "engagement", text: engagementRef });
    if (asAt !== null) statements.push({ type: "asAt", day: asAt });
    if (rulebookId !== null) statements.push({ type: "rulebook", text: rulebookId });
    if (note !== null) statements.push({ type: "note", text: note });
    const result = assembleRegister({ ok: true, statements }, this.options);
    if (result.ok) return result.register;
    const { ok: _, ...failure } = result;
    return failure;
  }

  private list({ ref, role, cycleOpenedOn }: RosterEntry, origin: Origin, mayRepeat: boolean): void {
    this.listed.add(referenceKey(ref));
    this.statements.push({ type: "roster", ref, origin, role, cycleOpenedOn, mayRepeat });
  }
}

/**
 * Sorts what became of a file's drafts into its registers and its failures.
 *
 * @example
 * ```ts
 * const empty = new RegisterDraft({ name: "eng-1.txt" });
 * toParseResult([empty.finish()]).failures[0]?.diagnostics[0]?.code; // => "no_roster"
 * ```
 *
 * @deprecated It serves {@link RegisterDraft}, and keeps working as that does.
 * @public
 */
export function toParseResult(finished: readonly (Register | Failure)[]): ParseResult {
  return {
    registers: finished.filter((each): each is Register => "attesters" in each),
    failures: finished.filter((each) => !("attesters" in each)),
  };
}

/**
 * Reads the dates of one file. Give it date fields only: each is evidence of the order of day and month.
 *
 * @public
 */
export interface DateReader {
  /** The day that the text spells, or `null` if it spells none. */
  read(text: string, place: Place): IsoDate | null;
  /** The cause and the fix, for an `invalid_date` about text that could not be read. */
  whyInvalid(text: string): string;
}

/**
 * Reads a file with one order of day and month throughout: the given one, or the one that its dates show.
 *
 * @param options - The file's name, and the order if it is known.
 * @param read - Reads the whole file. It is called again if the file proves to be month first, so it must
 * start afresh each time.
 * @returns What `read` gave; or an `ambiguous_date` failure, if the order matters and the file does not show it.
 * @throws TypeError if `options.dateOrder` is neither `dmy` nor `mdy`.
 *
 * @example
 * ```ts
 * const result = withDates({}, (dates) => {
 *   dates.read("05/01/2026", { line: 1, text: "As at 05/01/2026" });
 *   return toParseResult([]);
 * });
 * result.failures[0]?.diagnostics[0]?.code; // => "ambiguous_date"
 * ```
 *
 * @deprecated It serves {@link RegisterDraft}, and keeps working as that does.
 * @public
 */
export function withDates(options: ReadOptions, read: (dates: DateReader) => ParseResult): ParseResult {
  const dates = new FileDates(options);
  const reader: DateReader = {
    read: (text, place) => dayStated(dates.read(text, place)),
    whyInvalid: (text) => dates.whyInvalid(text),
  };
  const result = read(reader);
  const ambiguous = assemble({ registers: [], dates: [dates.evidence] }, options);
  if (ambiguous.failures.length > 0) return ambiguous;
  // A `DateReader` gives each day at once, and so took the first dates of a month-first file the wrong way.
  return dates.evidence.either && dates.evidence.mdy ? read(reader) : result;
}
