// The columns of a plain sheet that are not read. Each is a warning, and an error where it may change an answer.
import { type Field, findRole, IAR1, type Rulebook } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Column } from "../model/layout.js";
import { type Place, placeName } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { columnLetters } from "../model/sheet.js";
import { type Fault, FIELDS } from "../model/statement.js";
import type { StatementLog } from "../read/statement-log.js";
import {
  isAboutSomebodyElse,
  isDueDate,
  isNamedAsDate,
  isRoutineDate,
  isUnfinishedState,
  isYesOrNo,
  looksLikeDate,
  looksLikeSerial,
} from "./cell-kinds.js";
import { type ColumnNames, fieldsOf, type Header, slipFor } from "./columns.js";
import type { Engagement } from "./engagements.js";
import { hasInterest, saysNothing } from "./row.js";
import { isExempt } from "./row-statements.js";
import type { Entry } from "./scan.js";
import type { RowsByHeader } from "./settle-columns.js";

/** What is said of every register in a file. */
export interface FileNotice {
  diagnostic: Diagnostic;
  place: Place;
  /** The fields that are then unreadable for everybody, and why. */
  gap?: { fields: readonly Field[]; detail: string };
}

/** The rows under a header, and those of them that have a holding or declare something. */
interface Rows {
  entries: readonly Entry[];
  withInterests: readonly Entry[];
}

const IGNORE = 'list it under "ignoreColumns" in a layout';

function unused(severity: Diagnostic["severity"], message: string): Diagnostic {
  return { code: "unused_column", severity, message };
}

function cellPlace(place: Place, column: number): Place {
  return { ...place, column, endLine: place.line, endColumn: column + 1 };
}

/** The rows that say something in a column that is not read. */
function filledAt(entries: readonly Entry[], position: number): Entry[] {
  return entries.filter(({ unread }) => !saysNothing(unread?.[position] ?? "-", "note"));
}

function hasDateAt(name: string, position: number): (entry: Entry) => boolean {
  const takesSerials = isNamedAsDate(name);
  return ({ unread }) => {
    const text = unread?.[position];
    return text !== undefined && (looksLikeDate(text) || (takesSerials && looksLikeSerial(text)));
  };
}

/** Whether a column has dates, and only beside holdings and declared items, as the dates of disposals would be. */
function datesInterests(
  name: string,
  position: number,
  { entries, withInterests }: Rows,
  isNamedSo: boolean,
): boolean {
  const hasDate = hasDateAt(name, position);
  if (isDueDate(name) || !withInterests.some(hasDate)) return false;
  if (entries.some((entry) => hasDate(entry) && !hasInterest(entry))) return false;
  const filled = filledAt(entries, position).filter(({ unread }) => !isYesOrNo(unread?.[position] ?? ""));
  const dates = filled.filter(hasDate).length;
  if (dates === 0 || isNamedSo) return dates > 0;
  // Where every return declares something, the dates may just be those of the returns.
  const isOnEveryRow = entries.every(
    ({ values, unread }) => unread?.[position] || !(values.filed || values.holding),
  );
  return dates * 2 >= filled.length && !(isOnEveryRow && isRoutineDate(name));
}

export class UnreadColumns {
  /** The columns of each header that may hold the dates of disposals. */
  private readonly disposalsAt = new Map<Header, number[]>();
  private readonly decisive: Partial<Record<Column, boolean>> = {};

  constructor(
    private readonly rows: RowsByHeader,
    private readonly engagements: readonly Engagement[],
    private readonly names: ColumnNames,
    private readonly rulebooks: readonly Rulebook[] | undefined,
  ) {}

  /** A notice for each of them. Call this before `checkRows`. */
  notices(): FileNotice[] {
    return [...this.rows].flatMap(([header, entries]) => {
      const unread = [...header.unreadAt].filter(([position]) => !header.otherReferences.has(position));
      const rows = { entries, withInterests: unread.length > 0 ? entries.filter(hasInterest) : [] };
      return [
        ...unread.map(([position, name]) => this.noticeOf(name, position, header, rows)),
        ...namelessColumns(header, entries),
      ];
    });
  }

  /** Makes unreadable whatever of one person's facts the cells beside them may overturn. */
  checkRows(rows: readonly Entry[], out: StatementLog): void {
    if (rows.every(({ unread }) => !unread)) return;
    const exemptRole = rows.find(
      ({ values }) => values.role && !values["role until"] && isExempt(values.role, this.rulebooks),
    )?.values.role;
    for (const entry of rows) {
      entry.unread?.forEach((text = "", position) => {
        const found = this.overturnedBy(text, position, entry, exemptRole);
        if (!found) return;
        const { place, values } = entry;
        const { field, message, detail } = found;
        const fault: Fault | null = message
          ? { code: "unreadable_line", message, place: cellPlace(place, position) }
          : null;
        out.push({
          type: "unread",
          origin: place,
          fault,
          refs: [values.person as string],
          fields: [field],
          detail,
        });
      });
    }
  }

  /** The field that one cell may overturn. It has no message where the column's own error says why. */
  private overturnedBy(
    text: string,
    position: number,
    entry: Entry,
    exemptRole: string | undefined,
  ): { field: Field; message?: string; detail: string } | undefined {
    const { header, values, place } = entry;
    const name = header.unreadAt.get(position);
    if (name === undefined && header.named.has(position)) return undefined;
    if (values.filed && isUnfinishedState(text)) {
      const where = name ? `under "${shortened(name)}"` : `in column ${columnLetters(position)}`;
      const message = `This return has "${shortened(text)}" ${where}, so it may never have been completed. Remove the row or its filing date. If that column is about something else, ${IGNORE}.`;
      return {
        field: "returns",
        message,
        detail: `the return on ${placeName(place)} may not have been completed`,
      };
    }
    if (!name) return undefined;
    if (exemptRole && this.isOwingRole(text) && !isAboutSomebodyElse(name)) {
      const message = `The role "${shortened(exemptRole)}" is exempt, but this row also has "${shortened(text)}" under "${shortened(name)}", which is not. Put the role that counts under "role". If the other column does not matter, ${IGNORE}.`;
      return {
        field: "role",
        message,
        detail: `${placeName(place)} also gives them a role that is not exempt`,
      };
    }
    if (!this.disposalsAt.get(header)?.includes(position) || !hasDateAt(name, position)(entry))
      return undefined;
    return {
      field: "holdings",
      detail: `${placeName(place)} has a date that is not read, which may be a disposal`,
    };
  }

  private isOwingRole(text: string): boolean {
    return (this.rulebooks ?? [undefined]).some((rulebook) => findRole(text, rulebook)?.exempt === false);
  }

  private noticeOf(name: string, position: number, header: Header, rows: Rows): FileNotice {
    const place = cellPlace(header.place, position);
    const notRead = `Column ${columnLetters(position)}, "${shortened(name)}", is not read`;
    const meant = slipFor(name, header, this.names);
    if (meant) {
      const message = `${notRead}, and looks like a slip for "${meant}", which is missing. Correct its name.`;
      const fields = this.isDecisive(meant) ? FIELDS : fieldsOf([meant]);
      const detail = `a column's name on ${placeName(place)} seems to be misspelt`;
      return { diagnostic: unused("error", message), place, gap: { fields, detail } };
    }
    const known = this.names.meaningOf(name)?.column;
    if (!header.twinAt.has(position) && datesInterests(name, position, rows, known === "disposed")) {
      this.disposalsAt.set(header, [...(this.disposalsAt.get(header) ?? []), position]);
      const message = `${notRead}, and has dates only beside holdings and declared items. If they are disposals, name it "disposed", here or in a layout. If they do not matter, ${IGNORE}.`;
      return { diagnostic: unused("error", message), place };
    }
    const read = known && header.positions.get(known);
    const message = read
      ? `${notRead}, because column ${columnLetters(read)} gives "${known}". If it is the one that counts, rename the other.`
      : known
        ? `${notRead}, because what it holds does not fit "${known}". If it is that column, correct its cells, or name it in a layout.`
        : `${notRead}. If it holds facts, give it one of the usual names, or name it in a layout.`;
    return { diagnostic: unused("warning", message), place };
  }

  /** Unread, these columns would merge two engagements, or let IAR-1 stand in for another rulebook. */
  private isDecisive(column: Column): boolean {
    if (column === "engagement") {
      const named = () => this.engagements.flatMap(({ ref }) => ref ?? []);
      this.decisive[column] ??=
        new Set([...this.textsMeantFor(column), ...named()].map(referenceKey)).size > 1;
    } else if (column === "rulebook" && !this.rulebooks) {
      this.decisive[column] ??= this.textsMeantFor(column).some(
        (id) => referenceKey(id) !== referenceKey(IAR1.id),
      );
    }
    return this.decisive[column] ?? false;
  }

  private textsMeantFor(column: Column): string[] {
    return [...this.rows].flatMap(([header, entries]) =>
      [...header.unreadAt]
        .filter(([, name]) => slipFor(name, header, this.names) === column)
        .flatMap(([position]) =>
          filledAt(entries, position).map(({ unread }) => unread?.[position] as string),
        ),
    );
  }
}

/** A warning at the first cell of each column that has something in it, and no name. */
function namelessColumns({ named }: Header, entries: readonly Entry[]): FileNotice[] {
  const found = new Map<number, FileNotice>();
  for (const { unread, place } of entries) {
    unread?.forEach((_, position) => {
      if (named.has(position) || found.has(position)) return;
      const message = `Column ${columnLetters(position)} has no name, and is not read. If it holds facts, name it in the header.`;
      found.set(position, { diagnostic: unused("warning", message), place: cellPlace(place, position) });
    });
  }
  return [...found.values()];
}
